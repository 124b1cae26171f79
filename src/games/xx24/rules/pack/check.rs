//! What the types cannot rule out in a 24XX pack's own fields.

use super::{AbilityRule, DieRule, Fields, Gear, MakingStep, Package, SRD, ShipPlan, Skills};
use crate::{
    games::{
        GameFields,
        xx24::rules::{Bands, Severity, SeverityRule, Tags},
    },
    table::{
        Die, Name, Pack, Packs, RuleSet, limits,
        pack::{
            GamePart,
            check::{Check, Fault, Known, each, listed, within},
        },
        tables::TableDice,
    },
};

/// Characters in the sign for money.
const LONGEST_SIGN: usize = 4;

pub(super) fn faults(pack: &Fields) -> Vec<Fault> {
    let sign = pack.money.iter().filter_map(|it| it.name()).flat_map(|it| it.chars());
    let whole = failed([
        listed("severities", pack.severities.iter().map(|it| &it.name)),
        listed("steps", pack.steps.iter().map(|it| &it.name)),
        listed("skills", &pack.skills),
        listed("traits", &pack.traits),
        listed("abilities", pack.abilities.iter().map(|it| &it.name)),
        listed("gear", pack.gear.iter().map(|it| &it.name)),
        listed("dice", pack.dice.iter().map(|it| &it.name)),
        within("money", sign.count(), LONGEST_SIGN),
        pack.bands.map_or(Ok(()), check_bands),
        price("credits", pack.start.credits).map_err(|it| it.under("start")),
        within("items", pack.start.items.iter().flatten().count(), limits::LIST)
            .map_err(|it| it.under("start")),
    ]);
    [
        whole,
        each("severities", &pack.severities, |it| &it.name, severity_fault),
        each("steps", &pack.steps, |it| &it.name, step_faults),
        each("abilities", &pack.abilities, |it| &it.name, ability_fault),
        each("gear", &pack.gear, |it| &it.name, gear_faults),
        each("dice", &pack.dice, |it| &it.name, die_faults),
        pack.ship.iter().flat_map(ship_faults).map(|it| it.under("ship")).collect(),
    ]
    .concat()
}

pub(super) fn unknown_names(pack: &Fields, known: &Known<'_>) -> Vec<Fault> {
    let in_option = |option: &Package| {
        let unknown = option.abilities.iter().filter(|name| known.stack.ability(name).is_none());
        let fault = |name: &Name| {
            let cause = format!("there is no ability called {name}; add one under `abilities`");
            Fault::at(cause, name).under("abilities")
        };
        unknown.map(fault).collect::<Vec<_>>()
    };
    let in_step = |step: &MakingStep| each("options", &step.options, |it| &it.name, in_option);
    let in_die = |die: &DieRule| {
        let table = die.when_highest.as_ref()?;
        if die.by_face && known.stack.table(table).is_some_and(|it| it.die == Some(TableDice::D66))
        {
            let cause = format!("{table} is a d66 table, which no single face can look up");
            return Some(Fault::new(cause, "by_face"));
        }
        Some(known.table(table).err()?.under("when_highest"))
    };
    let steps = each("steps", &pack.steps, |it| &it.name, in_step);
    [steps, each("dice", &pack.dice, |it| &it.name, in_die)].concat()
}

fn check_bands(Bands { setback, success }: Bands) -> Check {
    let most = Die::D20.sides();
    let cause = if !(2..=most).contains(&success) {
        format!("`success` is the lowest face that succeeds, from 2 to {most}")
    } else if !(1..=success).contains(&setback) {
        let usual = |face: u16, usual: u16| match face == usual {
            true => format!("the usual {face}"),
            false => face.to_string(),
        };
        format!(
            "`setback` is the lowest face of a setback, from 1 to that of `success`; here it is {} \
             and `success` is {}",
            usual(setback, Bands::default().setback),
            usual(success, Bands::default().success),
        )
    } else {
        return Ok(());
    };
    Err(Fault::new(cause, "bands"))
}

fn severity_fault(rule: &SeverityRule) -> Option<Fault> {
    let is_taken = rule.name.is(Severity::Other.word()) || rule.name.is(Severity::Other.label());
    let cause = "that name stands for a roll with no harm at stake; pick another";
    is_taken.then(|| Fault { cause: cause.into(), trail: Vec::new() })
}

fn step_faults(step: &MakingStep) -> Vec<Fault> {
    if step.options.is_empty() {
        return vec![Fault::new("it needs at least one option", "options")];
    }
    let twins = failed([listed("options", step.options.iter().map(|it| &it.name))]);
    [twins, each("options", &step.options, |it| &it.name, option_faults)].concat()
}

fn option_faults(option: &Package) -> Vec<Fault> {
    let rest = failed([
        listed("one_of", &option.one_of),
        listed("abilities", &option.abilities),
        within("items", option.items.len(), limits::LIST),
        within("traits", option.traits, limits::LIST),
        within("increases", option.increases as usize, limits::POINTS as usize),
        price("credits", Some(option.credits)),
    ]);
    let choice = skill_faults("one_skill_of", &option.one_skill_of);
    [skill_faults("skills", &option.skills), choice, rest].concat()
}

fn skill_faults(field: &str, Skills(skills): &Skills) -> Vec<Fault> {
    let small = skills.iter().filter(|skill| skill.die < Die::D8).map(|skill| {
        let cause = format!("{} is {}, and a skill is d8, d10 or d12", skill.name, skill.die);
        Err(Fault::at(cause, &skill.name).under(field))
    });
    failed(small.chain([listed(field, skills.iter().map(|it| &it.name))]))
}

fn ability_fault(ability: &AbilityRule) -> Option<Fault> {
    match (ability.uses, ability.refresh) {
        (Some(0), _) => Some(Fault::new("it needs at least one use, or no `uses`", "uses")),
        (None, Some(_)) => Some(Fault::new("it has no `uses` to refresh", "refresh")),
        _ => None,
    }
}

fn gear_faults(gear: &Gear) -> Vec<Fault> {
    let read = |tag: &Name| Tags::default().add(tag).map_err(|cause| Fault::at(cause, tag));
    let checks = [
        price("cost", gear.cost),
        price("upgrade_cost", gear.upgrade_cost),
        listed("tags", &gear.tags),
        listed("upgrades", &gear.upgrades),
    ];
    failed(checks.into_iter().chain(gear.tags.iter().map(read)))
}

fn die_faults(die: &DieRule) -> Vec<Fault> {
    let mut faults = failed([within("sizes", die.sizes.len(), limits::LIST)]);
    if die.sizes.is_empty() {
        faults.push(Fault::new("it needs at least one size, such as [d6]", "sizes"));
    }
    for (field, is_set) in [("by_face", die.by_face), ("on_tie", die.on_tie)] {
        if is_set && die.when_highest.is_none() {
            faults.push(Fault::new(
                format!("`{field}` needs a table; name one as `when_highest`"),
                field,
            ));
        }
    }
    faults
}

fn ship_faults(ship: &ShipPlan) -> Vec<Fault> {
    let whole = failed([
        listed("functions", ship.functions.iter().map(|it| &it.name)),
        listed("armour", &ship.armour),
        price("upgrade_cost", ship.upgrade_cost),
    ]);
    let upgrades = each(
        "functions",
        &ship.functions,
        |it| &it.name,
        |it| listed("upgrades", &it.upgrades).err(),
    );
    [whole, upgrades].concat()
}

fn price(field: &str, credits: Option<u32>) -> Check {
    within(field, credits.unwrap_or(0) as usize, limits::CREDITS as usize)
}

fn failed(checks: impl IntoIterator<Item = Check>) -> Vec<Fault> {
    checks.into_iter().filter_map(Result::err).collect()
}

impl GamePart for Fields {
    fn title(&self) -> &'static str {
        RuleSet::Xx24.title()
    }

    fn suits(&self, rules: RuleSet) -> bool {
        rules == RuleSet::Xx24
    }

    fn faults(&self) -> Vec<Fault> {
        faults(self)
    }

    fn unknown_names(&self, known: &Known<'_>) -> Vec<Fault> {
        unknown_names(self, known)
    }

    fn tables_needed(&self, stack: &Packs) -> Vec<(&Name, &Name)> {
        let in_force = self.dice.iter().filter(|die| stack.die(&die.name) == Some(die));
        in_force.filter_map(|die| Some((die.when_highest.as_ref()?, &die.name))).collect()
    }

    fn contents(&self) -> Vec<(String, Vec<String>)> {
        fn names<T>(title: &str, all: &[T], name: fn(&T) -> &Name) -> (String, Vec<String>) {
            (title.to_owned(), all.iter().map(|entry| name(entry).to_string()).collect())
        }
        let steps = self.steps.iter().map(|step| names(&step.name, &step.options, |it| &it.name));
        let functions = self.ship.as_ref().map_or(&[][..], |ship| &ship.functions);
        let lists = [
            names("Severities", &self.severities, |it| &it.name),
            names("Skills", &self.skills, |it| it),
            names("Abilities", &self.abilities, |it| &it.name),
            names("Gear", &self.gear, |it| &it.name),
            names("Dice", &self.dice, |it| &it.name),
            names("Ship", functions, |it| &it.name),
        ];
        steps.chain(lists).collect()
    }
}

impl Fields {
    pub fn of(pack: &Pack) -> Option<&Self> {
        if let Some(GameFields::Xx24(fields)) = &pack.game { Some(fields) } else { None }
    }

    pub fn srd() -> &'static Self {
        Self::of(&SRD).expect("the SRD is a 24XX pack")
    }
}
