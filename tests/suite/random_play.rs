//! A GM who plays at random from what the menus offer, for property tests of any layer.
//!
//! Invariant: what this GM means to keep secret has a marker in it, and no command of theirs gives a marked thing
//! away. So a marker in anything that players can read is the program's leak.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::ChaCha12Rng, seq::IndexedRandom};
use stakes::{
    command::{self, Command, Field, Form, Input, Secrecy, quote},
    rules::{Character, RuleSet},
    session::{self, Env, Session},
    view::{Offer, View, sheet},
};

use crate::{storage::disks::Unsynced, support::Table};

pub const MARKER: &str = "Xyzzy";
/// Dice hold no words, so this one is only ever rolled in secret.
const MARKED_DIE: &str = "d100";
const AWKWARD_NAMES: [&str; 6] =
    ["Zoë", "O'Neil", "Up, Down: (Back)", "12\" Pipe", "宁 = 静", "Man from #9"];

/// One seed, or for a longer hunt as many as `STAKES_TEST_SEEDS` says.
pub fn seeds() -> impl Iterator<Item = u64> {
    1..=std::env::var("STAKES_TEST_SEEDS")
        .map_or(1, |count| count.parse().expect("a number of seeds"))
}

pub fn is_marked(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains(&MARKER.to_lowercase()) || text.contains(MARKED_DIE)
}

/// The game's sample with a marked secret of each kind, open on a disk that does not wait for syncs.
pub fn table(rules: RuleSet) -> (Table, Session) {
    let sheets = match rules {
        RuleSet::Firefly => {
            "add @ Boss: mental d8, distinction @ Past\ncomplication @ Boss: @ Cut\nadd Known: @ Knack d8"
        }
        RuleSet::Xx24 => {
            "add @ Boss: defence @ Wall, item @ Key\nhindrance @ Boss: @ Cut\nadd Known: defence @ Door"
        }
    };
    let others = "reveal Known\nsecret clock @ Doom: 6\ntable @ Omens: @ one, @ two\nplan @ Trap";
    let secrets = format!("npc @ Boss\nnpc Known\n{sheets}\n{others}");
    let (title, sample) = session::sample(rules);
    let table =
        Table::from_script(title, rules, &format!("{sample}\n{}", secrets.replace('@', MARKER)));
    let session =
        Session::open(table.folder.clone(), Env { disk: Arc::new(Unsynced), ..table.env() })
            .unwrap();
    (table, session)
}

pub struct RandomPlay {
    pub rng: ChaCha12Rng,
    names: u32,
}

/// A command whose blanks are being filled.
struct Draft<'a> {
    view: &'a View,
    verb: &'static str,
    secret: bool,
    answers: Vec<String>,
    /// It is about something marked, so what it names is secret too.
    marked: bool,
}

impl RandomPlay {
    pub fn new(seed: u64) -> Self {
        Self { rng: ChaCha12Rng::seed_from_u64(seed), names: 0 }
    }

    /// A command that looks legal in this view. About half of them are part of a roll.
    pub fn command(&mut self, view: &View) -> String {
        let needs_secret = view.rules() == RuleSet::Firefly
            && !view.scene_traits().iter().any(|it| is_marked(&it.name));
        if needs_secret && !view.is_public() && self.chance(0.5) {
            return format!("secret trait {} d8", self.name(true));
        }
        loop {
            let (verb, who) = self.verb(view);
            let command = command::available(view).find(|it| it.name == verb).unwrap();
            if let Some(text) = self.fill(command, who, view) {
                return text;
            }
        }
    }

    /// The verb, and its first answer if the open roll suggests one.
    fn verb(&mut self, view: &View) -> (&'static str, Option<String>) {
        let choice = view.roll.as_ref().and_then(|roll| roll.choices.choose(&mut self.rng));
        match choice {
            Some(choice) if self.chance(0.6) => {
                let name = |who: &Option<_>| {
                    who.and_then(|it| view.cast.get(it)).map_or("gm".into(), |it| quote(it.name()))
                };
                (verb_of(choice.offer), choice.among.choose(&mut self.rng).map(name))
            }
            None if self.chance(0.3) => (
                self.one_of(if view.rules() == RuleSet::Firefly {
                    &["set"]
                } else {
                    &["warn", "risk"]
                }),
                None,
            ),
            _ => {
                (self.one_of(&command::available(view).map(|it| it.name).collect::<Vec<_>>()), None)
            }
        }
    }

    /// `None` if a blank has no answer that keeps the secrets.
    fn fill(&mut self, command: &Command, who: Option<String>, view: &View) -> Option<String> {
        let secret = command.secrecy == Secrecy::Optional && !view.is_public() && self.chance(0.5);
        let marked = who.as_deref().is_some_and(is_marked);
        let mut draft =
            Draft { view, verb: command.name, secret, answers: who.into_iter().collect(), marked };
        let form = Form::of(command);
        for field in form.fields.iter().skip(draft.answers.len()) {
            let skip = match field.slot.as_str() {
                "faces" | "refaces" | "pay" | "entry" => 0.9,
                _ => 0.3,
            };
            let answer = if field.optional && self.chance(skip) {
                None
            } else {
                self.answer(field, &mut draft)
            };
            draft.answers.push(answer.or(field.optional.then(String::new))?);
        }
        // With no entry it would undo the whole scene, which leaves little to play with if it happens often.
        let is_too_soon = command.name == "rewind" && self.chance(0.7);
        (!is_too_soon).then(|| {
            format!("{}{}", if secret { "secret " } else { "" }, form.fill(&draft.answers))
        })
    }

    fn answer(&mut self, field: &Field, draft: &mut Draft<'_>) -> Option<String> {
        let (mut picks, input) = field.offer(draft.view, &draft.answers);
        let gives_away = match (draft.verb, field.slot.as_str()) {
            ("reveal" | "recast" | "start", _) | (_, "gift") => true,
            ("draw", _) => !draft.secret,
            (_, "pool" | "skill" | "growth") => !draft.marked,
            _ => false,
        };
        picks.retain(|pick| !(gives_away && is_marked(&pick.label)));
        // A player's kind of character has an open sheet.
        picks.retain(|pick| field.slot != "role" || !["pc", "ship"].contains(&pick.value.as_str()));
        Some(match (draft.verb, field.slot.as_str()) {
            (_, "faces" | "refaces" | "pay") => self.several(|play| Some(play.number(4)), " "),
            (_, "number") => self.number(3),
            (_, "pool" | "terms") => {
                let own =
                    self.several(|play| Some(picks.choose(&mut play.rng)?.value.clone()), ", ");
                [own].into_iter().chain(self.borrowed(draft)).collect::<Vec<_>>().join(", ")
            }
            ("roll", _) if draft.secret => MARKED_DIE.into(),
            ("roll", _) => "2d6 d20".into(),
            ("define", "line") if field.label == "tags" => {
                let tags = [
                    "cost 1",
                    "take Worn",
                    "reroll die",
                    "reroll pool",
                    "gain point",
                    "hero d8",
                    "asset Luck",
                    "ease",
                    "up Fight",
                ];
                self.several(|play| Some(play.one_of(&tags).into()), ", ")
            }
            ("prep", "line") => {
                let part = self.one_of(&[
                    "trait ? d6",
                    "secret trait ! d8",
                    "note !",
                    "npc !",
                    "extra ? d6 x2",
                    "drop notes",
                ]);
                part.replace('?', &quote(&self.name(false))).replace('!', &quote(&self.name(true)))
            }
            _ if input == Input::Nothing || (!picks.is_empty() && self.chance(0.7)) => {
                let pick = self.favouring_secrets(&picks, |it| &it.label)?;
                let names_subject = draft.answers.is_empty() || draft.verb == "relabel";
                draft.marked |= names_subject && is_marked(&pick.label);
                pick.value.clone()
            }
            _ => {
                let marked = self.is_secret(draft);
                if input == Input::Name { quote(&self.name(marked)) } else { self.name(marked) }
            }
        })
    }

    /// Whether a new name or text in this command is one that players must never read.
    fn is_secret(&mut self, draft: &Draft<'_>) -> bool {
        let is_subject = |it: &&Character| draft.answers.first() == Some(&quote(it.name()));
        let is_closed =
            draft.view.cast.iter().find(is_subject).is_some_and(|it| !it.role().is_open());
        match draft.verb {
            _ if draft.view.is_public() => false,
            "alias" | "prep" => false,
            "about" | "next" | "table" => true,
            "npc" | "minor" | "rival" | "plan" => self.chance(0.5),
            "add" | "define" if is_closed => draft.marked || self.chance(0.7),
            _ => draft.secret || draft.marked,
        }
    }

    /// A part of a roll that is not the roller's own, and may well be secret.
    fn borrowed(&mut self, draft: &Draft<'_>) -> Option<String> {
        let other = self.favouring_secrets(&draft.view.cast, |it| it.name())?;
        let mut dice = sheet::facts(other);
        dice.retain(|it| it.die.is_some() && (is_marked(other.name()) || !is_marked(&it.name)));
        match (self.rng.random_range(0..4), draft.view.rules()) {
            (0, _) => Some(format!(
                "{} from {}",
                quote(&self.favouring_secrets(&dice, |it| &it.name)?.name),
                quote(other.name())
            )),
            (1 | 2, RuleSet::Firefly) => {
                Some(quote(&self.favouring_secrets(draft.view.scene_traits(), |it| &it.name)?.name))
            }
            (_, RuleSet::Firefly) => Some(self.one_of(&["d4", "2d6", "d12 double"]).into()),
            (_, RuleSet::Xx24) if !other.is_player() => {
                Some(format!("against {}", quote(other.name())))
            }
            (_, RuleSet::Xx24) => Some(format!(
                "risking {}",
                self.one_of(&["death", "serious injury", "injury", "arrest"])
            )),
        }
    }

    /// Secrets are few among all that could be picked, and leak only when they are used.
    fn favouring_secrets<'t, T>(
        &mut self,
        items: &'t [T],
        name: impl Fn(&T) -> &str,
    ) -> Option<&'t T> {
        let marked: Vec<&T> = items.iter().filter(|it| is_marked(name(it))).collect();
        marked
            .choose(&mut self.rng)
            .copied()
            .filter(|_| self.chance(0.5))
            .or_else(|| items.choose(&mut self.rng))
    }

    pub fn name(&mut self, marked: bool) -> String {
        self.names += 1;
        format!("{} {}", if marked { MARKER } else { self.one_of(&AWKWARD_NAMES) }, self.names)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        *items.choose(&mut self.rng).unwrap()
    }

    fn number(&mut self, most: u32) -> String {
        self.rng.random_range(1..=most).to_string()
    }

    fn several(
        &mut self,
        mut one: impl FnMut(&mut Self) -> Option<String>,
        between: &str,
    ) -> String {
        (0..self.rng.random_range(1..=2))
            .filter_map(|_| one(self))
            .collect::<Vec<_>>()
            .join(between)
    }
}

fn verb_of(offer: Offer) -> &'static str {
    match offer {
        Offer::Raise => "raise",
        Offer::Keep => "keep",
        Offer::Hero => "hero",
        Offer::Jinx => "jinx",
        Offer::Opportunity => "opportunity",
        Offer::Trigger => "trigger",
        Offer::High => "high",
        Offer::Low => "low",
        Offer::Stay => "stay",
        Offer::Fall => "fall",
        Offer::Go => "go",
        Offer::Withdraw => "withdraw",
        Offer::Break | Offer::BreakDefence => "break",
        Offer::Word | Offer::Suffer => "suffer",
        Offer::Spare => "spare",
        Offer::TakeOut => "out",
        Offer::Settle => "settle",
    }
}
