//! What the types cannot rule out in a pack: limits, twins, and names that stand for nothing.

use std::collections::HashSet;

use super::{CounterRule, MakingStep, Pack, PackTable, Packs};
use crate::rules::{
    Die, Name, RuleSet, fold, limits,
    tables::{self, TableDice},
    xx24::Tags,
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
    /// What is wrong with it, whatever it is stacked with.
    pub fn check(&self) -> Check {
        listed("steps", self.steps.iter().map(|it| &it.name))?;
        listed("skills", &self.skills)?;
        listed("traits", &self.traits)?;
        listed("abilities", self.abilities.iter().map(|it| &it.name))?;
        listed("gear", self.gear.iter().map(|it| &it.name))?;
        listed("dice", self.dice.iter().map(|it| &it.name))?;
        listed("counters", self.counters.iter().map(|it| &it.name))?;
        listed("tables", self.tables.iter().map(|it| &it.name))?;
        within("money", self.money.iter().flat_map(|it| it.chars()).count(), LONGEST_SIGN)?;
        price("credits", self.start.credits).map_err(|it| it.under("start"))?;
        within("items", self.start.items.iter().flatten().count(), limits::LIST)?;
        each("steps", &self.steps, |it| &it.name, MakingStep::check)?;
        each("counters", &self.counters, |it| &it.name, CounterRule::check)?;
        each("tables", &self.tables, |it| &it.name, PackTable::check)?;
        each(
            "abilities",
            &self.abilities,
            |it| &it.name,
            |it| match (it.uses, it.refresh) {
                (Some(0), _) => Err(Fault::new("it needs at least one use, or no `uses`", "uses")),
                (None, Some(_)) => Err(Fault::new("it has no `uses` to refresh", "refresh")),
                _ => Ok(()),
            },
        )?;
        each(
            "gear",
            &self.gear,
            |it| &it.name,
            |item| {
                price("cost", item.cost).and(price("upgrade_cost", item.upgrade_cost))?;
                listed("tags", &item.tags).and(listed("upgrades", &item.upgrades))?;
                let read = |tag: &Name| Tags::default().add(tag).map_err(|it| Fault::at(it, tag));
                item.tags.iter().try_for_each(read)
            },
        )?;
        each(
            "dice",
            &self.dice,
            |it| &it.name,
            |it| match it.sizes.len() {
                0 => Err(Fault::new("it needs at least one size, such as [d6]", "sizes")),
                count => within("sizes", count, limits::LIST),
            },
        )?;
        self.ship.iter().try_for_each(|ship| {
            listed("functions", ship.functions.iter().map(|it| &it.name))?;
            listed("armour", &ship.armour).and(price("upgrade_cost", ship.upgrade_cost))?;
            each("functions", &ship.functions, |it| &it.name, |it| listed("upgrades", &it.upgrades))
        })
    }

    /// What it names and nothing has. `stack` is the packs in use, this one among them, and `own`
    /// the names of the campaign's tables.
    pub fn check_names(&self, stack: &Packs, own: &[Name]) -> Check {
        let table = |name: &Name| {
            let is_there = stack.table(name).is_some()
                || own.iter().any(|it| it.is(name))
                || tables::shipped(RuleSet::Xx24).any(|(it, _)| it.is(name));
            let cause = || format!("there is no table called {name}; add one under `tables`");
            if is_there { Ok(()) } else { Err(Fault::at(cause(), name)) }
        };
        let ability = |name: &Name| {
            let cause = || format!("there is no ability called {name}; add one under `abilities`");
            stack.ability(name).map(drop).ok_or_else(|| Fault::at(cause(), name))
        };
        // Other words in curly brackets are only words.
        let misspelt = |inner: &str| {
            let name = Name::new(inner).ok().filter(|it| table(it).is_err())?;
            let near = self
                .tables
                .iter()
                .find(|it| strsim::osa_distance(&fold(&it.name), &fold(&name)) == 1)?;
            let cause = format!("there is no table called {name}; did you mean {}?", near.name);
            Some(Fault { cause, trail: vec![format!("{{{inner}}}")] })
        };
        each(
            "tables",
            &self.tables,
            |it| &it.name,
            |table| {
                let drawn = table.rows.iter().flat_map(|row| row.text.split('{').skip(1));
                drawn.filter_map(|it| misspelt(it.split_once('}')?.0)).next().map_or(Ok(()), Err)
            },
        )?;
        self.clients.iter().try_for_each(table).map_err(|it| it.under("clients"))?;
        each("dice", &self.dice, |it| &it.name, |it| it.when_highest.iter().try_for_each(table))?;
        each(
            "steps",
            &self.steps,
            |it| &it.name,
            |step| {
                let options = &step.options;
                each(
                    "options",
                    options,
                    |it| &it.name,
                    |it| it.abilities.iter().try_for_each(ability),
                )
            },
        )
    }
}

impl MakingStep {
    fn check(&self) -> Check {
        if self.options.is_empty() {
            return Err(Fault::new("it needs at least one option", "options"));
        }
        listed("options", self.options.iter().map(|it| &it.name))?;
        each(
            "options",
            &self.options,
            |it| &it.name,
            |package| {
                listed("skills", package.skills.0.iter().map(|it| &it.name))?;
                listed("one_of", &package.one_of).and(listed("abilities", &package.abilities))?;
                within("items", package.items.len(), limits::LIST)?;
                within("traits", package.traits, limits::LIST)?;
                within("increases", package.increases as usize, limits::POINTS as usize)?;
                price("credits", Some(package.credits))?;
                let small = package.skills.0.iter().find(|skill| skill.die < Die::D8);
                small.map_or(Ok(()), |it| Err(Fault::at("a skill is d8, d10 or d12", &it.name)))
            },
        )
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

fn each<T>(field: &str, all: &[T], name: fn(&T) -> &Name, check: impl Fn(&T) -> Check) -> Check {
    all.iter().try_for_each(|it| {
        check(it).map_err(|Fault { cause, trail }| {
            let (name, mut fault) = (name(it), Fault::new("", field));
            fault.trail.extend([format!("name: \"{name}\"")].into_iter().chain(trail));
            Fault { cause: format!("in {name}, {cause}"), ..fault }
        })
    })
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
