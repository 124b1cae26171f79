//! `show --json` and `log --json`. Scripts rely on these keys: add to them, and never change one.

use serde_json::{Map, Value, json};

use super::{LogLine, RollView, View, games};
use crate::table::{Character, Die, HouseRule, Name, Presence, Role, Status, TrackerKind};

impl View {
    pub fn json(&self) -> Value {
        let house = HouseRule::of(self.rules)
            .iter()
            .map(|it| (it.name(), json!(it.value(self.house.contains(it)))));
        let handout =
            self.story.shown_handout().map(|it| json!({ "title": it.title, "text": it.text }));
        let turn = self.turn.as_ref().map(|it| {
            let (round, current) = (it.round, &it.current);
            json!({ "round": round, "current": current, "waiting": it.waiting, "fight": it.fight })
        });
        let rulings = self.rulings.iter().map(|it| json!({ "text": it.text, "kept": it.kept }));
        let mut all = json!({
            "title": self.title,
            "rules": self.rules.key(),
            "paused": self.safety.paused,
            "characters": self.cast.iter().map(|it| character(self, it)).collect::<Vec<_>>(),
            "episode": self.episode,
            "scene": { "title": self.scene },
            "waiting_scenes": self.story.waiting.iter().map(|it| &it.title).collect::<Vec<_>>(),
            "handout": handout,
            "pages": object(self.story.handouts.iter().map(|it| (&*it.title, json!("public")))),
            "roll": self.roll.as_ref().map(roll),
            "turn": turn,
            "clocks": self.trackers_json(TrackerKind::Clock, None),
            "counters": self.trackers_json(TrackerKind::Counter, None),
            "out_of_bounds": self.safety.out_of_bounds,
            "off_screen": self.safety.off_screen,
            "rulings": rulings.collect::<Vec<_>>(),
            "house_rules": object(house),
        });
        let in_scene =
            self.cast.iter().filter(|it| it.is_here() && it.profile.status != Status::Dead);
        all["scene"]["cast"] = in_scene.map(|it| json!(it.name())).collect();
        all["scene"]["aloud"] = json!(self.story.aloud.as_ref().map(|it| &it.text));
        all["scene"]["clues"] = object(self.story.found.iter().map(|it| (&**it, json!(true))));
        if let Some(bank) = self.bank {
            all["bank"] = json!(bank);
            all["timed"] = json!(self.timed);
            all["scene"]["traits"] = self.trackers_json(TrackerKind::SceneTrait, None);
        }
        if self.terms().has_goal {
            all["goal"] = json!(self.goal);
        }
        if !self.is_public() {
            all["prepared_scenes"] = self.unplayed().map(|plan| json!(plan.title)).collect();
            let script = &self.gm_only.script;
            all["scene"]["notes"] = json!(script.notes);
            all["scene"]["clues"] =
                object(script.clues.iter().map(|it| (&*it.words, json!(it.is_found))));
            all["pages"] = object(self.gm_only.pages.iter().map(|it| {
                (
                    &*it.title,
                    json!(if self.story.handout(it.id).is_some() { "public" } else { "secret" }),
                )
            }));
            all["tables"] = object(
                self.gm_only.tables.iter().map(|(_, name, dice)| (&**name, json!(dice.highest()))),
            );
            all["packs"] = self.controls.packs.iter().map(|it| json!(it.name)).collect();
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
            |die| json!({ "name": die.label, "die": die.die.sides(), "face": die.face.map(|it| it.0) }),
        );
        json!({ "who": side.name, "dice": dice.collect::<Vec<_>>() })
    });
    let mut all = roll.figures.json();
    all["terms"] = json!(roll.caption);
    all["sides"] = sides.collect();
    all
}

fn character(view: &View, character: &Character) -> Value {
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
        "counters": view.trackers_json(TrackerKind::Counter, Some(character.id)),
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
    let stats = games::sheet_json(character);
    if let (Value::Object(all), Value::Object(stats)) = (&mut all, stats) {
        all.extend(stats);
    }
    all
}

pub(crate) fn dice<'a>(rated: impl Iterator<Item = (&'a Name, Die)>) -> Value {
    object(rated.map(|(name, die)| (&**name, json!(die.sides()))))
}

pub(crate) fn object<'a>(pairs: impl Iterator<Item = (&'a str, Value)>) -> Value {
    Value::Object(pairs.map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>())
}
