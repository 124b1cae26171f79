//! `show --json` and `log --json`. Scripts rely on these keys: add to them, and never change one.

use serde_json::{Map, Value, json};

use super::{Figures, GameView, LogLine, RollView, View};
use crate::rules::{
    Character, Die, HouseRule, Name, Presence, Role, Stats, Status,
    firefly::TraitKind,
    xx24::{Item, Stock},
};

impl View {
    pub fn json(&self) -> Value {
        let house = HouseRule::of(self.rules())
            .iter()
            .map(|it| (it.name(), json!(it.value(self.house.contains(it)))));
        let mut all = json!({
            "title": self.title,
            "rules": self.rules().key(),
            "paused": self.safety.paused,
            "characters": self.cast.iter().map(character).collect::<Vec<_>>(),
            "episode": self.episode,
            "scene": { "title": self.scene },
            "roll": self.roll.as_ref().map(roll),
            "turn": self.turn().map(|it| json!({ "round": it.round, "current": it.current, "waiting": it.waiting, "fight": it.fight })),
            "clocks": object(self.clocks.iter().map(|it| (&*it.name, json!([it.filled, it.segments])))),
            "out_of_bounds": self.safety.out_of_bounds,
            "off_screen": self.safety.off_screen,
            "rulings": self.rulings.iter().map(|it| json!({ "text": it.text, "kept": it.kept })).collect::<Vec<_>>(),
            "house_rules": object(house),
        });
        match &self.game {
            GameView::Firefly { bank, traits, .. } => {
                all["bank"] = json!(bank);
                all["scene"]["traits"] = dice(traits.iter().map(|it| (&it.name, it.die)));
            }
            GameView::Xx24 { goal } => all["goal"] = json!(goal),
        }
        if !self.is_public() {
            all["prepared_scenes"] =
                self.gm_only.plans.iter().map(|plan| json!(plan.title)).collect();
            all["tables"] =
                object(self.gm_only.tables.iter().map(|(_, name, sides)| (&**name, json!(sides))));
            all["next_time"] = json!(self.gm_only.next_time);
        }
        all
    }
}

impl LogLine {
    pub fn json(&self) -> Value {
        let mut line =
            json!({ "entry": self.entry, "at": self.at, "text": self.text, "id": self.mark });
        if self.secret {
            line["secret"] = json!(true);
        }
        line
    }
}

fn roll(roll: &RollView) -> Value {
    let sides = roll.sides.iter().map(|side| {
        let dice = side.dice.iter().map(
            |it| json!({ "name": it.label, "die": it.die.sides(), "face": it.face.map(|it| it.0) }),
        );
        json!({ "who": side.name, "dice": dice.collect::<Vec<_>>() })
    });
    let mut all = match roll.figures {
        Figures::Firefly { tally, opportunities } => json!({
            "stakes": tally.stakes,
            "total": tally.total,
            "outcome": tally.total.map(|_| if tally.raised { "raised" } else { "held" }),
            "extraordinary": tally.extraordinary,
            "opportunities": opportunities,
        }),
        Figures::Xx24 { highest, outcome } => {
            json!({ "total": highest, "outcome": outcome.map(|it| it.word()) })
        }
    };
    all["terms"] = json!(roll.caption);
    all["sides"] = sides.collect();
    all
}

fn character(character: &Character) -> Value {
    let profile = &character.profile;
    let mut all = json!({
        "name": profile.name,
        "kind": match profile.role {
            Role::Player => "pc",
            Role::Major => "npc",
            Role::Minor => "minor",
            Role::Extra => "extra",
            Role::Ship | Role::GmShip => "ship",
        },
        "status": match profile.status {
            Status::Active => "active",
            Status::TakenOut => "taken_out",
            Status::Dead => "dead",
        },
        "presence": match profile.presence {
            Presence::Here => "here",
            Presence::Away => "away",
            Presence::Retired => "retired",
            Presence::Offstage => "offstage",
        },
        "player": profile.player,
    });
    let secrets = [
        ("hidden", profile.hidden.then_some(json!(true))),
        ("alias", profile.alias.as_ref().map(|it| json!(it))),
    ];
    for (key, value) in
        secrets.into_iter().chain([("notes", profile.notes.as_ref().map(|it| json!(it)))])
    {
        value.into_iter().for_each(|value| all[key] = value);
    }
    let stats = match &character.stats {
        Stats::Firefly { sheet, standing } => {
            let of = |kind| dice(sheet.of_kind(kind).map(|it| (&it.name, it.die)));
            json!({
                "attributes": of(TraitKind::Attribute),
                "skills": of(TraitKind::Skill),
                "specialties": of(TraitKind::Specialty),
                "distinctions": of(TraitKind::Distinction),
                "signature_assets": of(TraitKind::Signature),
                "traits": of(TraitKind::Trait),
                "die": sheet.die.map(Die::sides),
                "triggers": object(sheet.triggers.iter().map(|it| (&*it.name, json!(if it.locked { "locked" } else { "unlocked" })))),
                "episode_guide": sheet.guide.iter().map(|it| json!({ "title": it.title, "spent": it.spent })).collect::<Vec<_>>(),
                "plot_points": standing.points,
                "hero_dice": standing.hero_dice.iter().map(|die| die.sides()).collect::<Vec<_>>(),
                "assets": dice(standing.assets.iter().map(|it| (&it.name, it.die))),
                "complications": dice(standing.complications.iter().map(|it| (&it.name, it.die))),
            })
        }
        Stats::Xx24 { sheet, standing } => json!({
            "skills": dice(sheet.skills.iter().map(|it| (&it.name, it.die))),
            "credits": standing.credits,
            "advances": standing.advances,
            "hindrances": standing.hindrances.iter().map(|it| &it.name).collect::<Vec<_>>(),
            "items": object(sheet.items.iter().map(|it| (&*it.name, json!(item_state(it))))),
            "bulky": sheet.items.iter().filter(|it| it.bulky).map(|it| &it.name).collect::<Vec<_>>(),
            "features": sheet.traits,
            "behaviour": sheet.behaviour,
            "quirk": sheet.quirk,
            "defences": object(sheet.defences.iter().map(|it| (&*it.name, json!(if it.broken { "broken" } else { "ok" })))),
            "risks": sheet.risks,
            "functions": object(sheet.functions.iter().map(|it| (&*it.name, json!(it.upgrades)))),
        }),
    };
    if let (Value::Object(all), Value::Object(stats)) = (&mut all, stats) {
        all.extend(stats);
    }
    all
}

fn item_state(item: &Item) -> &'static str {
    match item.supply {
        _ if item.is_broken() => "broken",
        Some(Stock::LastUse) => "last_use",
        Some(Stock::Out) => "out",
        Some(Stock::Plenty) | None => "ok",
    }
}

fn dice<'a>(rated: impl Iterator<Item = (&'a Name, Die)>) -> Value {
    object(rated.map(|(name, die)| (&**name, json!(die.sides()))))
}

fn object<'a>(pairs: impl Iterator<Item = (&'a str, Value)>) -> Value {
    Value::Object(pairs.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>())
}
