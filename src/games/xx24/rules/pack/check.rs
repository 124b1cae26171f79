//! What the types cannot rule out in a pack: limits, twins, and names that stand for nothing.

use std::collections::HashSet;

use super::{CounterRule, MakingStep, Pack, PackTable, Packs};
use crate::{
    games::xx24::rules::Tags,
    table::{
        Die, Name, RuleSet, fold, limits,
        tables::{self, TableDice},
    },
};

/// Characters in the sign for money.
const LONGEST_SIGN: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: String,
    /// Pieces of text to look for, one after another, to find the place in the file.
    pub trail: Vec<String>,
}

type Check = Result<(), Fault>;

impl Pack {
    /// All that is wrong with it, whatever it is stacked with.
    pub fn faults(&self) -> Vec<Fault> {
        let whole = [
            listed("steps", self.steps.iter().map(|it| &it.name)),
            listed("skills", &self.skills),
            listed("traits", &self.traits),
            listed("abilities", self.abilities.iter().map(|it| &it.name)),
            listed("gear", self.gear.iter().map(|it| &it.name)),
            listed("dice", self.dice.iter().map(|it| &it.name)),
            listed("counters", self.counters.iter().map(|it| &it.name)),
            listed("tables", self.tables.iter().map(|it| &it.name)),
            within("money", self.money.iter().flat_map(|it| it.chars()).count(), LONGEST_SIGN),
            price("credits", self.start.credits).map_err(|it| it.under("start")),
            within("items", self.start.items.iter().flatten().count(), limits::LIST),
        ];
        let mut faults: Vec<Fault> = whole.into_iter().filter_map(Result::err).collect();
        faults.extend(each("steps", &self.steps, |it| &it.name, MakingStep::faults));
        faults.extend(each("counters", &self.counters, |it| &it.name, |it| it.check().err()));
        faults.extend(each("tables", &self.tables, |it| &it.name, |it| it.check().err()));
        faults.extend(each(
            "abilities",
            &self.abilities,
            |it| &it.name,
            |it| match (it.uses, it.refresh) {
                (Some(0), _) => Some(Fault::new("it needs at least one use, or no `uses`", "uses")),
                (None, Some(_)) => Some(Fault::new("it has no `uses` to refresh", "refresh")),
                _ => None,
            },
        ));
        faults.extend(each(
            "gear",
            &self.gear,
            |it| &it.name,
            |gear| {
                let prices = price("cost", gear.cost).and(price("upgrade_cost", gear.upgrade_cost));
                let lists = listed("tags", &gear.tags).and(listed("upgrades", &gear.upgrades));
                let read = |tag: &Name| Tags::default().add(tag).map_err(|it| Fault::at(it, tag));
                let checks = [prices, lists].into_iter().chain(gear.tags.iter().map(read));
                checks.filter_map(Result::err).collect::<Vec<_>>()
            },
        ));
        faults.extend(each(
            "dice",
            &self.dice,
            |it| &it.name,
            |it| match it.sizes.len() {
                0 => Some(Fault::new("it needs at least one size, such as [d6]", "sizes")),
                count => within("sizes", count, limits::LIST).err(),
            },
        ));
        if let Some(ship) = &self.ship {
            faults.extend(listed("functions", ship.functions.iter().map(|it| &it.name)).err());
            faults.extend(
                listed("armour", &ship.armour).and(price("upgrade_cost", ship.upgrade_cost)).err(),
            );
            faults.extend(each(
                "functions",
                &ship.functions,
                |it| &it.name,
                |it| listed("upgrades", &it.upgrades).err(),
            ));
        }
        faults
    }

    /// What it names and nothing has. `stack` is the packs in use, this one among them, and `own`
    /// the names of the campaign's tables.
    pub fn unknown_names(&self, stack: &Packs, own: &[Name]) -> Vec<Fault> {
        let table = |name: &Name| {
            let is_there = stack.table(name).is_some()
                || own.iter().any(|it| it.is(name))
                || tables::shipped(RuleSet::Xx24).any(|(it, _)| it.is(name));
            let cause = || format!("there is no table called {name}; add one under `tables`");
            (!is_there).then(|| Fault::at(cause(), name))
        };
        let ability = |name: &Name| {
            let cause = || format!("there is no ability called {name}; add one under `abilities`");
            stack.ability(name).is_none().then(|| Fault::at(cause(), name))
        };
        // Other words in curly brackets are only words.
        let misspelt = |inner: &str| {
            let name = Name::new(inner).ok().filter(|it| table(it).is_some())?;
            let near = self
                .tables
                .iter()
                .find(|it| strsim::osa_distance(&fold(&it.name), &fold(&name)) == 1)?;
            let cause = format!("there is no table called {name}; did you mean {}?", near.name);
            Some(Fault { cause, trail: vec![format!("{{{inner}}}")] })
        };
        let mut faults = each(
            "tables",
            &self.tables,
            |it| &it.name,
            |it| {
                let drawn = it.rows.iter().flat_map(|row| row.text.split('{').skip(1));
                drawn.filter_map(|inner| misspelt(inner.split_once('}')?.0)).collect::<Vec<_>>()
            },
        );
        faults.extend(self.clients.iter().filter_map(table).map(|it| it.under("clients")));
        faults.extend(each(
            "dice",
            &self.dice,
            |it| &it.name,
            |it| it.when_highest.iter().find_map(table),
        ));
        faults.extend(each(
            "steps",
            &self.steps,
            |it| &it.name,
            |step| {
                each(
                    "options",
                    &step.options,
                    |it| &it.name,
                    |it| it.abilities.iter().filter_map(ability).collect::<Vec<_>>(),
                )
            },
        ));
        faults
    }
}

impl MakingStep {
    fn faults(&self) -> Vec<Fault> {
        if self.options.is_empty() {
            return vec![Fault::new("it needs at least one option", "options")];
        }
        let mut faults =
            Vec::from_iter(listed("options", self.options.iter().map(|it| &it.name)).err());
        faults.extend(each(
            "options",
            &self.options,
            |it| &it.name,
            |option| {
                let small = option.skills.0.iter().find(|skill| skill.die < Die::D8);
                let checks = [
                    listed("skills", option.skills.0.iter().map(|it| &it.name)),
                    listed("one_of", &option.one_of),
                    listed("abilities", &option.abilities),
                    within("items", option.items.len(), limits::LIST),
                    within("traits", option.traits, limits::LIST),
                    within("increases", option.increases as usize, limits::POINTS as usize),
                    price("credits", Some(option.credits)),
                    small
                        .map_or(Ok(()), |it| Err(Fault::at("a skill is d8, d10 or d12", &it.name))),
                ];
                checks.into_iter().filter_map(Result::err)
            },
        ));
        faults
    }
}

impl PackTable {
    fn check(&self) -> Check {
        let dice = TableDice::of(self.die, &self.rows);
        within("rows", dice.highest().into(), limits::SIDES.into())?;
        let Some((place, mut cause)) = dice.fault(&self.rows) else { return Ok(()) };
        if self.die.is_none() && place == 0 {
            cause += "; for several dice, add `die: \"2d6\"` or the like";
        }
        let mut fault = Fault::new(cause, "rows");
        fault.trail.extend(self.rows[..=place].iter().map(|row| format!("\"{}", row.from)));
        Err(fault)
    }
}

impl CounterRule {
    fn check(&self) -> Check {
        for (field, number) in [("min", self.min), ("max", self.max), ("start", self.start)] {
            within(field, number.unwrap_or(0).unsigned_abs() as usize, limits::COUNT as usize)?;
        }
        match (self.min.zip(self.max), self.start) {
            (Some((min, max)), _) if min > max => Err(Fault::new("`min` is above `max`", "min")),
            (_, Some(start)) if self.bounded(start) != start => {
                Err(Fault::new("`start` is outside `min` and `max`", "start"))
            }
            _ => Ok(()),
        }
    }
}

impl Fault {
    fn new(cause: impl Into<String>, field: &str) -> Self {
        Self { cause: cause.into(), trail: vec![format!("{field}:")] }
    }

    fn at(cause: impl Into<String>, name: &str) -> Self {
        Self { cause: cause.into(), trail: vec![format!("\"{name}\"")] }
    }

    fn under(mut self, field: &str) -> Self {
        self.trail.insert(0, format!("{field}:"));
        self
    }
}

fn each<T, F: IntoIterator<Item = Fault>>(
    field: &str,
    all: &[T],
    name: fn(&T) -> &Name,
    faults: impl Fn(&T) -> F,
) -> Vec<Fault> {
    let placed = |item: &T, Fault { cause, trail }| {
        let (name, mut fault) = (name(item), Fault::new("", field));
        fault.trail.extend([format!("name: \"{name}\"")].into_iter().chain(trail));
        Fault { cause: format!("in {name}, {cause}"), ..fault }
    };
    all.iter()
        .flat_map(|item| faults(item).into_iter().map(move |fault| placed(item, fault)))
        .collect()
}

/// A list that is within the limit, and names nothing twice.
fn listed<'a>(field: &str, names: impl IntoIterator<Item = &'a Name>) -> Check {
    let mut seen = HashSet::new();
    for name in names {
        if !seen.insert(fold(name)) {
            let mut fault = Fault::at(format!("`{field}` has {name} twice"), name);
            fault.trail.push(fault.trail[0].clone());
            return Err(fault.under(field));
        }
        within(field, seen.len(), limits::LIST)?;
    }
    Ok(())
}

fn price(field: &str, credits: Option<u32>) -> Check {
    within(field, credits.unwrap_or(0) as usize, limits::CREDITS as usize)
}

fn within(field: &str, count: usize, most: usize) -> Check {
    let past = || Fault::new(format!("`{field}` is past its limit of {most}"), field);
    if count <= most { Ok(()) } else { Err(past()) }
}
