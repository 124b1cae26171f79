//! The events that all games share, in words.

use std::borrow::Cow;

use super::{
    Presenter, Terms,
    Tone::{self, Bookkeeping, Moment, Play},
    plural,
    wording::{Wording, said},
};
use crate::table::{
    Boundary, Edit, Event, Id, Luck, Presence, Role, Status, game_event, with_article,
};

impl<'a> Presenter<'a> {
    /// `name` says what to call whoever the event is about.
    pub(super) fn common(
        self,
        event: &Event,
        name: impl Fn(&Id) -> Cow<'a, str>,
    ) -> Option<Wording> {
        let terms = Terms::of(self.campaign.rules());
        let team = || terms.team.to_lowercase();
        Some(match event {
            Event::Story(event) => self.story(event),
            game_event!() => return event.engine()?.wording(self, event),

            Event::Began => said(Bookkeeping, "The campaign begins").public(),
            Event::EditedByHand => said(Bookkeeping, "campaign.ron was edited by hand"),
            Event::Rewound => said(Play, "The story is rewound").public(),
            Event::Reverted { events, restores, .. } => {
                said(Bookkeeping, self.reverted(events, *restores))
            }
            Event::RollReverted => said(Bookkeeping, "A roll was taken back").public(),
            Event::Reopened { .. } => said(Bookkeeping, "An earlier roll is opened again").public(),

            Event::Joined { who, role } => {
                let (tone, joined) = match role {
                    Role::Player => (Play, team()),
                    _ => (Bookkeeping, format!("cast as {}", with_article(terms.role(*role)))),
                };
                said(tone, format!("{} joins the {joined}", name(who)))
                    .public_if(self.is_seen(*who))
            }
            Event::Left { who } => {
                said(Bookkeeping, format!("{} is removed from the cast", name(who)))
                    .public_if(self.is_seen(*who))
            }
            // A GM character's old name may be the very thing that the new one hides.
            Event::Renamed { who, from } => {
                said(Bookkeeping, format!("{from} is renamed {}", name(who)))
            }
            Event::Recast { who, role } => {
                let role = match role {
                    Role::Player => format!("one of the {}", team()),
                    _ => with_article(terms.role(*role)),
                };
                said(Bookkeeping, format!("{} is now {role}", name(who)))
            }
            Event::PlayerAssigned { who, player } => {
                said(Bookkeeping, format!("{player} plays {}", name(who)))
                    .public_if(self.is_open(*who))
            }
            Event::Presence { who, presence } => {
                let words = match presence {
                    Presence::Here if self.is_open(*who) => "is back",
                    Presence::Here => "comes on stage",
                    Presence::Away => "is away",
                    Presence::Retired => "retires",
                    Presence::Offstage => "goes offstage",
                };
                said(Bookkeeping, format!("{} {words}", name(who))).public_if(self.is_seen(*who))
            }
            Event::Status { who, status, in_play } => {
                let tone = if *status == Status::Active { Play } else { Moment };
                said(tone, format!("{} {}", name(who), self.status(*who, *status, *in_play)))
                    .public_if(*in_play || self.is_seen(*who))
            }
            Event::Aliased { who, alias } => said(
                Bookkeeping,
                format!(
                    "While hidden, {} goes by \"{}\"",
                    name(who),
                    alias.as_deref().unwrap_or("Someone")
                ),
            ),
            Event::Annotated { who } => {
                said(Bookkeeping, format!("The GM writes on the sheet of {}", name(who)))
            }
            Event::Sheet { who, name: part, edit } => {
                let (was_covered, part) = (self.part(*who, part) != *part, self.part(*who, part));
                let words = match edit {
                    Edit::Written(Some(die)) => format!("now has {part} {die}"),
                    Edit::Written(None) => format!("now has {part}"),
                    Edit::Removed => format!("no longer has {part}"),
                    Edit::Renamed(to) => format!("now has {to} in place of {part}"),
                };
                said(Bookkeeping, format!("{}'s sheet {words}", name(who))).public_if(
                    self.is_open(*who) && !(was_covered && matches!(edit, Edit::Renamed(_))),
                )
            }
            Event::Episode { number, title } => {
                said(Tone::Episode, format!("Episode {number}: {title}")).public()
            }
            Event::Session => said(Play, "A new session begins").public(),
            Event::Scene { title } => said(Tone::Scene, format!("Scene: {title}")).public(),
            Event::Retitled { title } => {
                said(Bookkeeping, format!("The title is changed to {title}")).public()
            }
            Event::NextTime { text: Some(text) } => {
                said(Bookkeeping, format!("For next time: {text}"))
            }
            Event::NextTime { text: None } => {
                said(Bookkeeping, "The note for next time is cleared")
            }
            Event::Planned { title } => said(Bookkeeping, format!("The GM prepares {title}")),

            Event::Hid { who, hidden: true } => {
                said(Bookkeeping, format!("{} is hidden", name(who)))
            }
            Event::Hid { who, hidden: false } => {
                said(Moment, format!("{} is revealed", name(who))).public_if(self.is_seen(*who))
            }
            Event::SecrecySet { name, secret, .. } => {
                let what = name.as_deref().unwrap_or("an earlier line");
                let now = if *secret { "can no longer see" } else { "can now see" };
                said(Bookkeeping, format!("The players {now} {what}"))
            }
            Event::Amended { struck, .. } => said(
                Bookkeeping,
                format!("An earlier line is {}", if *struck { "struck out" } else { "reworded" }),
            ),

            Event::Note { mark, text } => {
                let reworded =
                    self.campaign.amendments.get(mark.id).and_then(|it| it.text.as_ref());
                self.marked(*mark, Tone::Note, reworded.unwrap_or(text).to_string())
            }
            Event::Ruling { text } => said(Play, format!("Ruling, for now: {text}")).public(),
            Event::Reviewed { text, kept } => said(
                Bookkeeping,
                format!("The ruling is {}: {text}", if *kept { "kept" } else { "dropped" }),
            )
            .public(),
            Event::Dice { mark, dice, bonus } => {
                let faces: Vec<String> =
                    dice.iter().map(|(sides, face)| format!("d{sides} {face}")).collect();
                let sum: i64 = dice.iter().map(|&(_, face)| i64::from(face)).sum();
                let sum = match bonus {
                    0 if dice.len() == 1 => String::new(),
                    0 => format!(" = {sum}"),
                    _ => format!(", {bonus:+} = {}", sum + i64::from(*bonus)),
                };
                self.marked(*mark, Play, format!("Dice: {}{sum}", faces.join(", ")))
            }
            Event::Luck { mark, about, face } => {
                let words = match Luck::of(*face) {
                    Luck::Bad => "trouble now",
                    Luck::Uneasy => "signs of trouble",
                    Luck::Good => "no trouble",
                };
                let about = about.as_ref().map(|about| format!(" ({about})")).unwrap_or_default();
                self.marked(*mark, Play, format!("Luck {face}{about}: {words}"))
            }
            Event::Drew { mark, table, face, text } => {
                let face = face.map(|face| format!(" {face}")).unwrap_or_default();
                self.marked(*mark, Play, format!("{table}{face}: {text}"))
            }
            Event::Table { name, rows, replaced } => {
                let replaced = replaced
                    .map(|old| format!(", replacing the {old} that it had"))
                    .unwrap_or_default();
                let rows = plural(*rows, "row", "rows");
                said(Bookkeeping, format!("The roll table {name} has {rows}{replaced}"))
            }
            Event::Clock { mark, name, filled, segments } if filled == segments => self.marked(
                *mark,
                Moment,
                format!("The clock {} is full, {filled}/{segments}", self.thing(*mark, name)),
            ),
            Event::Clock { mark, name, filled, segments } => self.marked(
                *mark,
                Play,
                format!("Clock: {} {filled}/{segments}", self.thing(*mark, name)),
            ),
            Event::Counted { mark, owner, name, change, now } => {
                self.counted(*mark, *owner, name, *change, *now)
            }
            Event::Cleared { mark, name } => {
                self.marked(*mark, Bookkeeping, format!("{name} is cleared away"))
            }
            Event::ThingRenamed { mark, from, to } => {
                self.marked(*mark, Bookkeeping, format!("{from} is renamed {to}")).public_if(false)
            }
            Event::Paused(paused) => {
                said(Bookkeeping, if *paused { "The game pauses" } else { "The game resumes" })
                    .public()
            }
            Event::Forwarded { text } => said(
                Tone::FastForward,
                text.as_ref()
                    .map_or("Fast-forward".to_owned(), |text| format!("Fast-forward: {text}")),
            )
            .public(),
            Event::Boundary { subject, list } => {
                let words = match list {
                    Some(Boundary::OutOfBounds) => "Out of bounds",
                    Some(Boundary::OffScreen) => "Kept off-screen",
                    None => "Off the safety lists",
                };
                said(Bookkeeping, format!("{words}: {subject}")).public()
            }
            Event::RealDice { who } => {
                said(Play, format!("{} rolls real dice", name(who))).public_if(self.is_seen(*who))
            }
            Event::Spotlit { who } => {
                said(Bookkeeping, format!("{} has a moment in the spotlight", name(who)))
            }
            Event::OptedOut { who, out } => said(
                Bookkeeping,
                format!(
                    "{} opts {} the spotlight",
                    name(who),
                    if *out { "out of" } else { "back into" }
                ),
            ),
            Event::Pack { name, in_use } => {
                said(Bookkeeping, Self::pack_change(name, *in_use)).public()
            }
            Event::HouseRule { rule, on } => said(
                Bookkeeping,
                format!("The house rule {} is set to {}", rule.name, rule.value(*on)),
            )
            .public(),
        })
    }

    pub(crate) fn pack_change(name: &str, in_use: bool) -> String {
        format!("The pack {name} is {}", if in_use { "in use" } else { "no longer in use" })
    }

    pub(super) fn status(self, who: Id, status: Status, in_play: bool) -> String {
        // A mob's first member has no number, so its bare name would read as the whole mob.
        let is_first = self.campaign.characters.get(who).is_some_and(|it| it.group() == who);
        let share = match self.seen_mob(who).count() {
            size @ 2.. if in_play && is_first => format!(" (one of {size})"),
            _ => String::new(),
        };
        match status {
            Status::Active => "is back in".to_owned(),
            Status::TakenOut => {
                format!("is {}{share}", Terms::of(self.campaign.rules()).out_of_action)
            }
            Status::Dead => "dies".to_owned(),
        }
    }
}
