//! All that a phone is sent. assets/seats/types.d.ts has the same shapes.
//!
//! Invariant: it is made from the players' view and names every field that it takes, so nothing
//! new reaches a phone by being added elsewhere. A seat's own part has only its own notes.

use ratatui::text::Line;
use serde_json::{Value, json};

use super::{door::Lobby, offers::Situation};
use crate::{
    app::Forecast,
    rules::{Character, FaceUse, Id, Presence, Status, fold, odds::Chance},
    ui::{theme, watch},
    view::{
        Author, DieView, Odds, PrivateNote, RollView, SideView, View, capital,
        sheet::{self, Class, LineState, Section, SheetLine},
    },
};

/// Totals whose chances say how good a pool is, until there are stakes to beat.
const YARDSTICKS: [u16; 2] = [8, 12];

pub(super) fn lobby(table: &str, view: &View) -> Lobby {
    let is_playable = |it: &&Character| {
        it.is_player()
            && it.profile.status != Status::Dead
            && it.profile.presence != Presence::Retired
    };
    let cast: Vec<&Character> = view.cast.iter().filter(is_playable).collect();
    let characters: Vec<_> =
        cast.iter().map(|it| json!({ "id": it.id, "name": it.name() })).collect();
    let page = json!({ "table": table, "title": view.title, "characters": characters });
    Lobby { page: page.to_string().into(), characters: cast.iter().map(|it| it.id).collect() }
}

/// The character that a seat was approved for, and any others of the same player's.
pub(super) fn characters(view: &View, first: Option<Id>) -> Vec<&Character> {
    let first = first.and_then(|who| view.cast.get(who)).filter(|it| it.is_player());
    let Some(player) = first.map(|it| fold(it.seat())) else { return Vec::new() };
    let mut own: Vec<&Character> =
        view.cast.iter().filter(|it| it.is_player() && fold(it.seat()) == player).collect();
    own.sort_by_key(|it| !it.is_playing_here());
    own
}

/// What every seat sees.
pub(super) fn table(view: &View) -> Value {
    let facts = watch::topics(view).into_iter().map(|(label, items)| {
        json!({ "label": label, "items": items.iter().map(spans).collect::<Vec<_>>() })
    });
    let log = view.log.iter().map(|it| json!({ "text": it.text, "tone": it.tone }));
    let sheets = watch::open_sheets(view).into_iter().map(|it| character(view, it));
    let story = &view.story;
    let handouts = story.handouts.iter().rev().map(
        |it| json!({ "title": it.title, "text": it.text, "up": story.on_screen == Some(it.page) }),
    );
    json!({
        "aloud": story.aloud.as_ref().map(|it| &it.text),

        "handouts": handouts.collect::<Vec<_>>(),
        "headings": view.headings(),
        "paused": view.safety.paused,
        "skipped": watch::skipped(view),
        "outOfBounds": view.safety.out_of_bounds,
        "offScreen": view.safety.off_screen,
        "facts": facts.collect::<Vec<_>>(),
        "roll": view.roll.as_ref().map(roll),
        "log": log.collect::<Vec<_>>(),
        "sheets": sheets.collect::<Vec<_>>(),
    })
}

/// What one seat alone sees. A television has none.
pub(super) fn seat(situation: Situation<'_>, first: Option<Id>, notes: &[PrivateNote]) -> Value {
    let Situation { view, pools, .. } = situation;
    let own = characters(view, first);
    let hand = |it: &&Character| {
        let pool = pools.holders().any(|who| who == it.id).then(|| pools.pool(it.id, view));
        json!({
            "sheet": character(view, it),
            "offers": situation.offers(it),
            "pool": pool.map(|pool| json!({
                "summary": pool.summary(view),
                "ready": pools.is_ready(it.id),
                "odds": pool.odds(view).map(forecast),
            })),
        })
    };
    // Not those of its other characters, whom the player may only be minding for the night.
    let notes = notes.iter().filter(|note| Some(note.who) == first);
    let notes = notes.map(
        |it| json!({ "mine": it.author == Author::Player, "title": it.title, "text": it.text }),
    );
    json!(first.map(|_| json!({
        "hands": own.iter().map(hand).collect::<Vec<_>>(),
        "notes": notes.collect::<Vec<_>>(),
    })))
}

fn character(view: &View, character: &Character) -> Value {
    let line = |it: &SheetLine| {
        let detail = match it.section.class {
            Class::Gear => [&it.detail, it.description().unwrap_or_default()].join("\n"),
            _ => it.sentence.as_ref().unwrap_or(&it.detail).clone(),
        };
        json!({
            "name": (it.section.class != Class::Prose).then_some(&it.name),
            "die": it.die.map(|die| die.sides()),
            "figure": it.figure,
            "detail": detail.trim(),
            "spent": it.state == LineState::Unusable,
        })
    };
    let section = |lines: &[SheetLine]| {
        let Section { title, class, .. } = lines[0].section;
        let shape = match class {
            Class::Dice => "dice",
            Class::Harms => "harms",
            Class::Boons | Class::Tokens => "boons",
            Class::Abilities | Class::Prose => "prose",
            _ => "list",
        };
        let lines: Vec<_> = lines.iter().map(line).collect();
        json!({ "title": title, "shape": shape, "lines": lines })
    };
    let terms = view.terms();
    let purse = sheet::purse(character).map(|it| {
        let (label, sign) = (terms.points, &view.currency);
        json!({ "label": label, "sign": sign, "amount": it.amount, "extras": it.extras })
    });
    let sections: Vec<_> =
        view.sheet(character).chunk_by(|a, b| a.section == b.section).map(section).collect();
    json!({
        "id": character.id,
        "name": character.name(),
        "condition": sheet::condition(character),
        "turn": view.turn_of(character.id).map(|turn| turn.word()),
        "purse": purse,
        "sections": sections,
    })
}

fn roll(roll: &RollView) -> Value {
    let die = |it: &DieView| {
        let state = it.face.map_or("unrolled", |(_, counts)| match counts {
            FaceUse::Counts => "counts",
            FaceUse::Spare => "spare",
            FaceUse::Jinx => "jinx",
        });
        let face = it.face.map(|(face, _)| face);
        json!({ "sides": it.die.sides(), "label": it.label, "face": face, "state": state })
    };
    let side = |it: &SideView| {
        let dice: Vec<_> = it.dice.iter().map(die).collect();
        let SideView { name, verb, total, called, .. } = it;
        json!({ "name": name, "verb": verb, "total": total, "called": called, "dice": dice })
    };
    // A last pool is a guess, and a seat has the odds of the dice that are really in hand.
    let odds = roll.odds.iter().filter(|it| matches!(it, Odds::Bands(_))).flat_map(Odds::chances);
    let calls = roll.choices.iter().filter(|it| it.players && it.matters);
    json!({
        "caption": capital(&roll.caption),
        "sides": roll.sides.iter().map(side).collect::<Vec<_>>(),
        "verdict": roll.verdict,
        "mood": roll.mood,
        "notes": roll.notes,
        "odds": odds.map(|(label, it)| chance(label, *it)).collect::<Vec<_>>(),
        "calls": calls.map(|it| capital(&it.label)).collect::<Vec<_>>(),
    })
}

fn forecast(forecast: Forecast) -> Vec<Value> {
    match forecast {
        Forecast::Bands(bands) => bands.iter().map(|(label, it)| chance(label, *it)).collect(),
        Forecast::Contest(prospect) => {
            let reach = |least| {
                chance(&format!("{least} or more"), prospect.totals.chance(|total| total >= least))
            };
            let first =
                prospect.win.map_or(YARDSTICKS.map(reach).into(), |it| vec![chance("win", it)]);
            let rest = prospect.figures.iter().take(3 - first.len());
            first.into_iter().chain(rest.map(|(label, it)| chance(label, *it))).collect()
        }
    }
}

fn chance(label: &str, chance: Chance) -> Value {
    json!({ "label": label, "chance": chance.to_string() })
}

/// A line of the players' screen, with its styles by name.
fn spans(line: &Line<'_>) -> Vec<(String, &'static str)> {
    let names = [(theme::STRONG, "strong"), (theme::ACCENT, "accent"), (theme::BAD, "Bad")];
    let name = |style| names.iter().find(|it| it.0 == style).map_or("", |it| it.1);
    line.spans.iter().map(|span| (span.content.to_string(), name(span.style))).collect()
}
