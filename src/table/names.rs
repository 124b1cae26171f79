//! Names for random characters.
//!
//! Invariant: such a name is never one that is in use, by a character or by a job's client.

use super::{Campaign, Name, Result, Transaction, jobs::names};

/// A nickname and a surname where the packs have tables of those, unless the campaign or a pack has
/// its own table of names. If every name is taken, one of them with a number.
pub(super) fn unused(campaign: &Campaign, tx: &mut Transaction<'_>) -> Result<Name> {
    let is_free = |text: &str| {
        let mut used = campaign.characters.iter().map(|character| character.name());
        !used.any(|used| names(used, text) || names(text, used))
            && Name::new(text).is_ok_and(|name| !campaign.rules().game().uses_name(campaign, &name))
    };
    let shelf = campaign.shelf();
    if !shelf.has_own("Names") && shelf.has_own("Nicknames") && shelf.has_own("Surnames") {
        let first = shelf.sample_suiting(tx, "Nicknames", is_free)?;
        if let Some((first, last)) = first.zip(shelf.sample_suiting(tx, "Surnames", is_free)?) {
            return Ok(Name::new(&format!("{first} {last}"))?);
        }
    }
    if let Some(name) = shelf.sample_suiting(tx, "Names", is_free)? {
        return Ok(Name::new(&name)?);
    }
    let taken = Name::new(&shelf.sample(tx, "Names")?)?;
    Ok(taken
        .numbered(|name| taken.is(name) || campaign.characters.iter().any(|it| it.name().is(name))))
}
