//! Work for the players' characters, put together from the roll tables.
//!
//! Invariant: an offer's client is never a player's character, and its twist is logged in secret.

use serde::{Deserialize, Serialize};

use super::{Cast, Event, Name, Result, Text, Transaction, draws::Shelf, fold};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobOffer {
    pub task: Text,
    pub client: Text,
    pub place: Text,
    /// For the GM alone.
    pub twist: Text,
}

impl JobOffer {
    /// All that players are told of it.
    pub fn words(&self) -> String {
        format!("{}, for {}, at {}", self.task, self.client, self.place)
    }

    pub(crate) fn draw(shelf: Shelf<'_>, cast: &Cast, tx: &mut Transaction<'_>) -> Result<Self> {
        let client = client(shelf, cast, tx)?;
        let [task, place, twist] = ["Jobs", "Places", "Twists"].map(|it| shelf.sample(tx, it));
        let offer = Self { task: task?, client, place: place?, twist: twist? };
        let told = Text::new(&offer.words())?;
        for (table, text, secret) in
            [("Job", told, false), ("Its twist", offer.twist.clone(), true)]
        {
            let mark = tx.fresh_mark(secret);
            tx.log(Event::Drew { mark, table: Name::fixed(table), face: None, text });
        }
        Ok(offer)
    }
}

fn client(shelf: Shelf<'_>, cast: &Cast, tx: &mut Transaction<'_>) -> Result<Text> {
    let suits = |client: &str| !cast.iter().any(|it| it.is_player() && names(client, it.name()));
    let client = shelf.sample_suiting(tx, shelf.packs.clients(), suits)?;
    Ok(client.unwrap_or(Name::fixed("a stranger").into()))
}

/// Whether the whole of `name` stands in `text`, as "Bron" does in "Bron, a dour guard".
pub(crate) fn names(text: &str, name: &str) -> bool {
    let spaced = |text| format!(" {} ", fold(text).replace(|c: char| !c.is_alphanumeric(), " "));
    spaced(text).contains(&spaced(name))
}
