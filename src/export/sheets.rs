//! Sheets as plain text.
//!
//! Invariant: `import` reads back every part of what is written here, whatever the names hold.

use std::io::{self, Write};

use crate::{
    import::{quoted, spell_name, spell_text, spell_trait},
    rules::{
        Character, Name, Presence, Stats, Status,
        firefly::{self, Cost, Duration, Effect, Trait, TraitKind, Trigger},
        xx24::{self, Hindrance, Item, Stock, creation::usual_tags},
    },
    view::{
        Terms,
        firefly::{change_word, span_word},
    },
};

#[derive(Default)]
struct Lines(Vec<String>);

pub fn write<'a>(
    out: &mut impl Write,
    characters: impl Iterator<Item = &'a Character>,
) -> io::Result<()> {
    let mut mobs = Vec::new();
    for (place, character) in characters.enumerate() {
        let (profile, rules, mut lines) =
            (&character.profile, character.stats.rules(), Lines::default());
        lines.list("Name", [spell_name(&profile.name)]);
        lines.list("Game", [rules.title()]);
        lines.list("Kind", [Terms::of(rules).role(profile.role)]);
        lines.list("Player", profile.player.as_deref().map(spell_name));
        let status = [(Status::TakenOut, "taken out"), (Status::Dead, "dead")];
        lines.list("Status", status.iter().filter(|it| it.0 == profile.status).map(|it| it.1));
        let presence = [
            (Presence::Away, "away"),
            (Presence::Retired, "retired"),
            (Presence::Offstage, "offstage"),
        ];
        lines
            .list("Presence", presence.iter().filter(|it| it.0 == profile.presence).map(|it| it.1));
        lines.list(
            "Hidden",
            (!profile.role.is_open()).then_some(if profile.hidden { "yes" } else { "no" }),
        );
        lines.list("Alias", profile.alias.as_deref().map(spell_name));
        match &character.stats {
            Stats::Firefly { sheet, standing } => {
                mobs.extend(sheet.mob.filter(|mob| !mobs.contains(mob)));
                lines.list(
                    "Mob",
                    mobs.iter().position(|&mob| Some(mob) == sheet.mob).map(|place| place + 1),
                );
                lines.firefly_sheet(sheet);
                lines.firefly_standing(standing, character.is_player());
            }
            Stats::Xx24 { sheet, standing } => {
                lines.xx24_sheet(sheet, profile.role.is_ship());
                lines.xx24_standing(standing, character.is_player());
            }
        }
        for note in profile.notes.iter().flat_map(|notes| notes.lines()) {
            lines.list("Note", [spell_text(note)]);
        }
        writeln!(out, "{}{}", if place == 0 { "" } else { "\n" }, lines.0.join("\n"))?;
    }
    Ok(())
}

impl Lines {
    /// Nothing is written for an empty list.
    fn list(&mut self, label: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        self.0.extend((!items.is_empty()).then(|| format!("{label}: {}", items.join(", "))));
    }

    fn firefly_sheet(&mut self, sheet: &firefly::Sheet) {
        self.list("Die", sheet.die);
        let labels =
            ["Attributes", "Skills", "Specialties", "Distinctions", "Signature assets", "Traits"];
        for (kind, label) in TraitKind::ALL.into_iter().zip(labels) {
            self.list(label, sheet.of_kind(kind).map(rated));
        }
        sheet.triggers.iter().for_each(|it| self.list("Trigger", [trigger(it)]));
        self.list(
            "Episode guide",
            sheet.guide.iter().map(|it| tagged(spell_name(&it.title), it.spent.then_some("spent"))),
        );
    }

    fn firefly_standing(&mut self, standing: &firefly::Standing, is_player: bool) {
        let with_die = |name: &Name, die| format!("{} {die}", spell_name(name));
        self.list("Plot points", Some(standing.points).filter(|&points| is_player || points > 0));
        self.list("Hero dice", &standing.hero_dice);
        self.list(
            "Assets",
            standing
                .assets
                .iter()
                .map(|it| tagged(with_die(&it.name, it.die), [span_word(it.lasts)])),
        );
        let complications = standing.complications.iter();
        self.list(
            "Complications",
            complications.map(|it| tagged(with_die(&it.name, it.die), it.tried.then_some("tried"))),
        );
        let boosts = standing.boosts.iter();
        self.list(
            "In effect",
            boosts.map(|it| {
                tagged(spell_name(&it.name), [change_word(it.change), span_word(it.lasts)])
            }),
        );
        self.list("Callback", standing.called_back.then_some("made"));
    }

    fn xx24_sheet(&mut self, sheet: &xx24::Sheet, is_ship: bool) {
        self.list("Traits", sheet.traits.iter().map(|it| spell_name(it)));
        self.list(
            "Skills",
            sheet.skills.iter().map(|it| format!("{} {}", spell_name(&it.name), it.die)),
        );
        self.list("Behaviour", sheet.behaviour.as_deref().map(spell_text));
        self.list("Quirk", sheet.quirk.as_deref().map(spell_text));
        self.list(
            "Defences",
            sheet
                .defences
                .iter()
                .map(|it| tagged(spell_name(&it.name), it.broken.then_some("broken"))),
        );
        self.list("Risks", sheet.risks.iter().map(|it| spell_name(it)));
        let function = |it: &xx24::Function| {
            tagged(spell_name(&it.name), it.upgrades.iter().map(|it| spell_name(it)))
        };
        let none = (is_ship && sheet.functions.is_empty()).then(|| "none".to_owned());
        self.list("Functions", sheet.functions.iter().map(function).chain(none));
        self.list("Gear", sheet.items.iter().map(item));
    }

    fn xx24_standing(&mut self, standing: &xx24::Standing, is_player: bool) {
        self.list(
            "Credits",
            (is_player || standing.credits > 0).then(|| format!("₡{}", standing.credits)),
        );
        self.list("Skill increases", Some(standing.advances).filter(|&advances| advances > 0));
        let hindrance = |it: &Hindrance| {
            let lasting = Hindrance::new(it.name.clone()).momentary.then_some("lasting");
            tagged(spell_name(&it.name), if it.momentary { Some("momentary") } else { lasting })
        };
        self.list("Hindrances", standing.hindrances.iter().map(hindrance));
    }
}

fn rated(it: &Trait) -> String {
    let is_standard =
        |skill: &Name| firefly::standard_spelling(skill).is_some_and(|(_, name)| name == *skill);
    let skills = it
        .skills
        .iter()
        .map(|skill| if is_standard(skill) { skill.to_string() } else { quoted(skill) });
    tagged(format!("{} {}", spell_trait(it.kind, &it.name), it.die), skills)
}

fn trigger(trigger: &Trigger) -> String {
    let on = format!("on {}", trigger.on.as_deref().map_or("nothing".to_owned(), spell_name));
    let costs = trigger.costs.iter().map(|cost| match cost {
        Cost::Points(points) => format!("cost {points}"),
        Cost::Complication(name) => format!("take {}", spell_name(name)),
        Cost::StepBack(name) => format!("weaken {}", spell_name(name)),
    });
    let effects = trigger.effects.iter().map(|effect| match effect {
        Effect::Boost(change, name) => format!("{} {}", change_word(*change), spell_name(name)),
        Effect::RerollDie => "reroll die".to_owned(),
        Effect::RerollPool => "reroll pool".to_owned(),
        Effect::GainPoint => "gain point".to_owned(),
        Effect::GainHero(die) => format!("hero {die}"),
        Effect::Asset(name, die) => format!("asset {} {die}", spell_name(name)),
        Effect::Ease => "ease".to_owned(),
    });
    let lasts =
        (trigger.lasts != Duration::Roll).then(|| format!("lasts {}", span_word(trigger.lasts)));
    let tags = [on]
        .into_iter()
        .chain(costs)
        .chain(effects)
        .chain(lasts)
        .chain(trigger.locked.then(|| "locked".into()));
    let text =
        trigger.text.as_ref().map(|text| format!(": {}", spell_text(text))).unwrap_or_default();
    tagged(spell_name(&trigger.name), tags) + &text
}

fn item(item: &Item) -> String {
    let supply = |stock| match stock {
        Stock::Plenty => "supply",
        Stock::LastUse => "one use left",
        Stock::Out => "run out",
    };
    let tags = [
        item.bulky.then(|| "bulky".to_owned()),
        item.superior.then(|| "superior".to_owned()),
        item.breaks.map(|breaks| format!("breaks {breaks}")),
        match item.damage {
            0 => None,
            damage if damage == item.breaks.unwrap_or(1) => Some("broken".to_owned()),
            damage => Some(format!("damage {damage}")),
        },
        item.supply.map(|stock| supply(stock).to_owned()),
    ];
    // Out of quotes, an item on the gear list would get the list's tags as well.
    let usual = Item::new(item.name.clone(), usual_tags(&item.name));
    let lacks = (usual.bulky && !item.bulky)
        || (usual.superior && !item.superior)
        || (usual.breaks.is_some() && item.breaks.is_none())
        || (usual.supply.is_some() && item.supply.is_none());
    tagged(
        if lacks { quoted(&item.name) } else { spell_name(&item.name) },
        tags.into_iter().flatten(),
    )
}

fn tagged(name: String, tags: impl IntoIterator<Item = impl ToString>) -> String {
    let tags: Vec<String> = tags.into_iter().map(|tag| tag.to_string()).collect();
    if tags.is_empty() { name } else { format!("{name} ({})", tags.join(", ")) }
}
