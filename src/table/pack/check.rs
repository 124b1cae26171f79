//! What the types cannot rule out in a pack: limits, twins, and names that stand for nothing.

use std::collections::HashSet;

use super::{CounterRule, Pack, PackTable, Packs};
use crate::table::{
    Name, RuleSet, fold, limits,
    tables::{self, TableDice},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: String,
    /// Pieces of text to look for, one after another, to find the place in the file.
    pub trail: Vec<String>,
}

/// Where the names in a pack are looked for.
pub struct Known<'a> {
    pub rules: RuleSet,
    /// The packs in use, this one among them.
    pub stack: &'a Packs,
    /// The campaign's own.
    pub tables: &'a [Name],
}

pub(crate) type Check = Result<(), Fault>;

impl Pack {
    /// All that is wrong with it, whatever it is stacked with.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = self.game_part().map(|part| part.faults()).unwrap_or_default();
        faults.extend(listed("counters", self.counters.iter().map(|it| &it.name)).err());
        faults.extend(listed("tables", self.tables.iter().map(|it| &it.name)).err());
        faults.extend(each("counters", &self.counters, |it| &it.name, |it| it.check().err()));
        faults.extend(each("tables", &self.tables, |it| &it.name, |it| it.check().err()));
        faults
    }

    /// What it names and nothing has.
    pub fn unknown_names(&self, known: &Known<'_>) -> Vec<Fault> {
        let mut faults = self.in_draws(known, |name| self.misspelt_table(name));
        let clients = self.clients.iter().filter_map(|name| known.table(name).err());
        faults.extend(clients.map(|fault| fault.under("clients")));
        faults.extend(self.game_part().into_iter().flat_map(|part| part.unknown_names(known)));
        faults
    }

    /// Words in curly brackets that name no table. They are no fault, as the table may come later.
    pub fn doubts(&self, known: &Known<'_>) -> Vec<Fault> {
        self.in_draws(known, |name| {
            let doubt =
                || format!("{{{name}}} will be shown as it stands, as no table has that name");
            self.misspelt_table(name).is_none().then(doubt)
        })
    }

    /// What `remark` has to say of each name that a row draws from and no table has.
    fn in_draws(&self, known: &Known<'_>, remark: impl Fn(&Name) -> Option<String>) -> Vec<Fault> {
        let fault = |written: &str| {
            let name = Name::new(written).ok().filter(|name| known.table(name).is_err())?;
            Some(Fault { cause: remark(&name)?, trail: vec![format!("{{{written}}}")] })
        };
        let in_table = |table: &PackTable| {
            let drawn = table.rows.iter().flat_map(|row| row.text.split('{').skip(1));
            drawn.filter_map(|rest| fault(rest.split_once('}')?.0)).collect::<Vec<_>>()
        };
        each("tables", &self.tables, |it| &it.name, in_table)
    }

    fn misspelt_table(&self, name: &Name) -> Option<String> {
        let is_near = |it: &&PackTable| strsim::osa_distance(&fold(&it.name), &fold(name)) == 1;
        let near = &self.tables.iter().find(is_near)?.name;
        Some(format!("there is no table called {name}; did you mean {near}?"))
    }
}

impl Known<'_> {
    pub fn table(&self, name: &Name) -> Check {
        let is_there = self.stack.table(name).is_some()
            || self.tables.iter().any(|own| own.is(name))
            || tables::shipped(self.rules).any(|(shipped, _)| shipped.is(name));
        let cause = || format!("there is no table called {name}; add one under `tables`");
        if is_there { Ok(()) } else { Err(Fault::at(cause(), name)) }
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
    pub(crate) fn new(cause: impl Into<String>, field: &str) -> Self {
        Self { cause: cause.into(), trail: vec![format!("{field}:")] }
    }

    pub(crate) fn at(cause: impl Into<String>, name: &str) -> Self {
        Self { cause: cause.into(), trail: vec![format!("\"{name}\"")] }
    }

    /// The name in the file that it is about, if it is about one.
    pub fn name(&self) -> Option<&str> {
        self.trail.last()?.strip_prefix(['"', '{'])?.strip_suffix(['"', '}'])
    }

    pub(crate) fn under(mut self, field: &str) -> Self {
        self.trail.insert(0, format!("{field}:"));
        self
    }
}

pub(crate) fn each<T, F: IntoIterator<Item = Fault>>(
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
pub(crate) fn listed<'a>(field: &str, names: impl IntoIterator<Item = &'a Name>) -> Check {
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

pub(crate) fn within(field: &str, count: usize, most: usize) -> Check {
    let past = || Fault::new(format!("`{field}` is past its limit of {most}"), field);
    if count <= most { Ok(()) } else { Err(past()) }
}

/// What the shared code asks of a game's own fields.
pub trait GamePart {
    /// The rules that such a pack is for, as a message names them.
    fn title(&self) -> &'static str;

    fn suits(&self, rules: RuleSet) -> bool;

    /// Whether these packs are enough for a game on such rules.
    fn can_play(&self, stack: &Packs) -> bool {
        !stack.in_use().is_empty()
    }

    /// All that is wrong with them, whatever the pack is stacked with.
    fn faults(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// What they name that neither the stack nor the campaign has.
    fn unknown_names(&self, _known: &Known<'_>) -> Vec<Fault> {
        Vec::new()
    }

    /// Each table that they draw from while in this stack, and what draws from it.
    fn tables_needed(&self, _stack: &Packs) -> Vec<(&Name, &Name)> {
        Vec::new()
    }

    /// Titles and what stands under each, for the preview of an import.
    fn contents(&self) -> Vec<(String, Vec<String>)> {
        Vec::new()
    }
}
