//! A character's sheet as a list of facts, for every place that shows one.

use crate::rules::{
    Character, Die, Name, Presence, Role, RuleSet, Stats, Status,
    firefly::{self, Cost, DieChange, Duration, Effect, TraitKind, Trigger},
    xx24::{self, Item, Stock},
};

/// One line of a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub section: &'static str,
    /// What the line is called, which is how a command names it.
    pub name: Name,
    pub die: Option<Die>,
    /// Anything more to say: a specialty's skill, an item's tags, a trigger's text.
    pub detail: String,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Firefly(firefly::SheetKey),
    Xx24(xx24::SheetKey),
}

impl Fact {
    pub fn text(&self) -> String {
        match &self.part {
            Part::Xx24(xx24::SheetKey::Behaviour | xx24::SheetKey::Quirk) => self.detail.clone(),
            Part::Firefly(firefly::SheetKey::HeroDie(_)) => self.name.to_string(),
            _ if self.detail.is_empty() => self.brief(),
            _ => format!("{} ({})", self.brief(), self.detail),
        }
    }

    /// The text, without a trigger's workings or the skills that go with a trait.
    pub fn short(&self) -> String {
        match &self.part {
            Part::Firefly(firefly::SheetKey::Trigger(_)) if self.detail.starts_with("locked") => {
                format!("{} (locked)", self.name)
            }
            Part::Firefly(firefly::SheetKey::Trigger(_) | firefly::SheetKey::Trait(_)) => {
                self.brief()
            }
            _ => self.text(),
        }
    }

    /// The name and the die.
    pub fn brief(&self) -> String {
        self.die.map_or_else(|| self.name.to_string(), |die| format!("{} {die}", self.name))
    }
}

/// Everything that the character has, section by section.
pub fn facts(character: &Character) -> Vec<Fact> {
    match &character.stats {
        Stats::Firefly { sheet, standing } => firefly_facts(sheet, standing),
        Stats::Xx24 { sheet, standing } => xx24_facts(sheet, standing),
    }
}

/// What comes and goes in play and has a name: complications, assets and hindrances.
pub fn burdens(character: &Character) -> Vec<Fact> {
    let mut facts = match &character.stats {
        Stats::Firefly { standing, .. } => firefly_facts(&firefly::Sheet::default(), standing),
        Stats::Xx24 { standing, .. } => xx24_facts(&xx24::Sheet::default(), standing),
    };
    facts.retain(|fact| !matches!(fact.part, Part::Firefly(firefly::SheetKey::HeroDie(_))));
    facts
}

/// The facts gathered under their headings.
pub fn sections(character: &Character) -> Vec<(&'static str, Vec<Fact>)> {
    facts(character)
        .chunk_by(|a, b| a.section == b.section)
        .map(|facts| (facts[0].section, facts.to_vec()))
        .collect()
}

pub fn role(role: Role, rules: RuleSet) -> &'static str {
    match (role, rules) {
        (Role::Player, RuleSet::Firefly) => "crew",
        (Role::Player, RuleSet::Xx24) => "player character",
        (Role::Major, RuleSet::Firefly) => "major character",
        (Role::Major, RuleSet::Xx24) => "opponent",
        (Role::Minor, _) => "minor character",
        (Role::Extra, _) => "extra",
        (Role::Ship, _) => "ship",
        (Role::GmShip, _) => "GM's ship",
    }
}

/// One word of a name, if none of the `others` shares it: a player's first, and for anyone else the second of two,
/// as the first is so often a rank.
pub fn short_name<'a, 'o>(
    name: &'a str,
    is_player: bool,
    mut others: impl Iterator<Item = &'o str>,
) -> &'a str {
    let word = match name.split(' ').collect::<Vec<_>>()[..] {
        [first, ..] if is_player && !first.eq_ignore_ascii_case("the") => first,
        [_, second] => second,
        _ => name,
    };
    if word.chars().count() < 3 || others.any(|other| other.split(' ').any(|it| it == word)) {
        name
    } else {
        word
    }
}

/// What keeps a character from acting as usual, if anything.
pub fn condition(character: &Character) -> Option<&'static str> {
    match (character.profile.status, character.profile.presence, character.stats.rules()) {
        (Status::Dead, ..) => Some("dead"),
        (Status::TakenOut, _, RuleSet::Firefly) => Some("Taken Out"),
        (Status::TakenOut, _, RuleSet::Xx24) => Some("out"),
        (_, Presence::Away, _) => Some("away"),
        (_, Presence::Retired, _) => Some("retired"),
        (_, Presence::Offstage, _) => Some("offstage"),
        (_, Presence::Here, _) => None,
    }
}

/// "crew, played by Sam, away".
pub fn about(character: &Character) -> String {
    let profile = &character.profile;
    let parts = [
        Some(role(profile.role, character.stats.rules()).to_owned()),
        firefly::sheet(character).die.map(|die| die.to_string()),
        profile.player.as_ref().map(|player| format!("played by {player}")),
        condition(character).map(str::to_owned),
        profile.hidden.then(|| {
            profile.alias.as_ref().map_or("hidden".to_owned(), |alias| format!("hidden as {alias}"))
        }),
    ];
    join(parts.into_iter().flatten())
}

/// A trigger's costs and effects, in the words that `define` takes.
pub fn trigger_tags(trigger: &Trigger) -> Vec<String> {
    let costs = trigger.costs.iter().map(|cost| match cost {
        Cost::Points(points) => format!("cost {points}"),
        Cost::Complication(name) => format!("take {name}"),
        Cost::StepBack(name) => format!("weaken {name}"),
    });
    let effects = trigger.effects.iter().map(|effect| match effect {
        Effect::Boost(change, name) => format!("{} {name}", change_word(*change)),
        Effect::RerollDie => "reroll die".to_owned(),
        Effect::RerollPool => "reroll pool".to_owned(),
        Effect::GainPoint => "gain point".to_owned(),
        Effect::GainHero(die) => format!("hero {die}"),
        Effect::Asset(name, die) => format!("asset {name} {die}"),
        Effect::Ease => "ease".to_owned(),
    });
    let lasts =
        (trigger.lasts != Duration::Roll).then(|| format!("lasts {}", span_word(trigger.lasts)));
    let (on, locked) = (
        trigger.on.as_ref().map(|on| format!("on {on}")),
        trigger.locked.then(|| "locked".to_owned()),
    );
    locked.into_iter().chain(on).chain(costs).chain(effects).chain(lasts).collect()
}

pub fn item_tags(item: &Item) -> Vec<String> {
    let tags = [
        item.bulky.then(|| "bulky".to_owned()),
        item.superior.then(|| "superior".to_owned()),
        match item.breaks {
            _ if item.is_broken() => Some("broken".to_owned()),
            Some(_) => Some(format!(
                "{} left",
                super::plural(item.breaks_left().into(), "break", "breaks")
            )),
            None => None,
        },
        item.supply.map(|stock| stock_word(stock).to_owned()),
    ];
    tags.into_iter().flatten().collect()
}

pub fn change_word(change: DieChange) -> &'static str {
    ["up", "back", "double"][change as usize]
}

pub fn span_word(span: Duration) -> &'static str {
    ["roll", "scene", "episode"][span as usize]
}

pub(super) fn stock_word(stock: Stock) -> &'static str {
    ["supply", "one use left", "run out"][stock as usize]
}

fn firefly_facts(sheet: &firefly::Sheet, standing: &firefly::Standing) -> Vec<Fact> {
    use firefly::SheetKey as Of;
    let fact = |section, name: &Name, die, detail, part: fn(Name) -> Of| Fact {
        section,
        name: name.clone(),
        die,
        detail,
        part: Part::Firefly(part(name.clone())),
    };
    let boosted = |name: &Name| {
        let boosts = standing.boosts.iter().filter(|boost| boost.name.is(name));
        boosts
            .map(|boost| {
                format!("{} for the {}", change_word(boost.change), span_word(boost.lasts))
            })
            .collect::<Vec<_>>()
    };
    let mut facts = Vec::new();
    let headings =
        ["Attributes", "Skills", "Specialties", "Distinctions", "Signature assets", "Traits"];
    for (kind, section) in TraitKind::ALL.into_iter().zip(headings) {
        let mut traits: Vec<_> = sheet.of_kind(kind).collect();
        if matches!(kind, TraitKind::Attribute | TraitKind::Skill) {
            traits.sort_by_key(|it| &it.name);
        }
        facts.extend(traits.into_iter().map(|it| {
            let detail = join(it.skills.iter().map(Name::to_string).chain(boosted(&it.name)));
            fact(section, &it.name, Some(it.die), detail, Of::Trait)
        }));
    }
    facts.extend(sheet.triggers.iter().map(|it| {
        let tags = Some(join(trigger_tags(it))).filter(|tags| !tags.is_empty());
        let detail = tags
            .into_iter()
            .chain(it.text.as_ref().map(|text| text.to_string()))
            .collect::<Vec<_>>()
            .join(": ");
        fact("Triggers", &it.name, None, detail, Of::Trigger)
    }));
    facts.extend(
        standing.assets.iter().map(|it| {
            fact("Assets", &it.name, Some(it.die), span_word(it.lasts).into(), Of::Asset)
        }),
    );
    facts.extend(
        standing.complications.iter().map(|it| {
            fact("Complications", &it.name, Some(it.die), String::new(), Of::Complication)
        }),
    );
    facts.extend(standing.hero_dice.iter().map(|&die| Fact {
        section: "Hero dice",
        name: Name::fixed(die.word()),
        die: None,
        detail: String::new(),
        part: Part::Firefly(Of::HeroDie(die)),
    }));
    facts.extend(
        sheet
            .guide
            .iter()
            .map(|it| fact("Episode guide", &it.title, None, flag(it.spent, "spent"), Of::Episode)),
    );
    facts
}

fn xx24_facts(sheet: &xx24::Sheet, standing: &xx24::Standing) -> Vec<Fact> {
    use xx24::SheetKey as Of;
    let fact = |section, part: Of, die, detail| Fact {
        section,
        name: part.name(),
        die,
        detail,
        part: Part::Xx24(part),
    };
    let mut facts = Vec::new();
    facts.extend(
        sheet.traits.iter().map(|it| fact("Traits", Of::Trait(it.clone()), None, String::new())),
    );
    facts.extend(
        sheet
            .skills
            .iter()
            .map(|it| fact("Skills", Of::Skill(it.name.clone()), Some(it.die), String::new())),
    );
    facts.extend(
        sheet.behaviour.iter().map(|it| fact("Behaviour", Of::Behaviour, None, it.to_string())),
    );
    facts.extend(sheet.quirk.iter().map(|it| fact("Quirk", Of::Quirk, None, it.to_string())));
    facts.extend(
        sheet.defences.iter().map(|it| {
            fact("Defences", Of::Defence(it.name.clone()), None, flag(it.broken, "broken"))
        }),
    );
    facts.extend(
        sheet.risks.iter().map(|it| fact("Risks", Of::Risk(it.clone()), None, String::new())),
    );
    facts.extend(
        sheet
            .functions
            .iter()
            .map(|it| fact("Functions", Of::Function(it.name.clone()), None, String::new())),
    );
    for function in &sheet.functions {
        facts.extend(
            function.upgrades.iter().map(|it| {
                fact("Upgrades", Of::Upgrade(it.clone()), None, function.name.to_string())
            }),
        );
    }
    facts.extend(
        sheet
            .items
            .iter()
            .map(|it| fact("Items", Of::Item(it.name.clone()), None, join(item_tags(it)))),
    );
    facts.extend(standing.hindrances.iter().map(|it| {
        fact("Hindrances", Of::Hindrance(it.name.clone()), None, flag(it.momentary, "momentary"))
    }));
    facts
}

fn flag(on: bool, word: &str) -> String {
    if on { word.to_owned() } else { String::new() }
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}
