//! What the types cannot rule out in a pack: limits, twins, and names that stand for nothing.

use super::{Fields, MakingStep, Package};
use crate::{
    games::xx24::rules::Tags,
    table::{
        Die, Name, limits,
        pack::check::{Check, Fault, Known, each, listed, within},
    },
};

/// Characters in the sign for money.
const LONGEST_SIGN: usize = 4;

pub(super) fn faults(pack: &Fields) -> Vec<Fault> {
    let whole = [
        listed("steps", pack.steps.iter().map(|it| &it.name)),
        listed("skills", &pack.skills),
        listed("traits", &pack.traits),
        listed("abilities", pack.abilities.iter().map(|it| &it.name)),
        listed("gear", pack.gear.iter().map(|it| &it.name)),
        listed("dice", pack.dice.iter().map(|it| &it.name)),
        within("money", pack.money.iter().flat_map(|it| it.chars()).count(), LONGEST_SIGN),
        price("credits", pack.start.credits).map_err(|it| it.under("start")),
        within("items", pack.start.items.iter().flatten().count(), limits::LIST),
    ];
    let mut faults: Vec<Fault> = whole.into_iter().filter_map(Result::err).collect();
    faults.extend(each("steps", &pack.steps, |it| &it.name, MakingStep::faults));
    faults.extend(each(
        "abilities",
        &pack.abilities,
        |it| &it.name,
        |it| match (it.uses, it.refresh) {
            (Some(0), _) => Some(Fault::new("it needs at least one use, or no `uses`", "uses")),
            (None, Some(_)) => Some(Fault::new("it has no `uses` to refresh", "refresh")),
            _ => None,
        },
    ));
    faults.extend(each(
        "gear",
        &pack.gear,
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
        &pack.dice,
        |it| &it.name,
        |it| match it.sizes.len() {
            0 => Some(Fault::new("it needs at least one size, such as [d6]", "sizes")),
            count => within("sizes", count, limits::LIST).err(),
        },
    ));
    if let Some(ship) = &pack.ship {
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

pub(super) fn unknown_names(pack: &Fields, known: &Known<'_>) -> Vec<Fault> {
    let unknown_abilities = |option: &Package| {
        let unknown = option.abilities.iter().filter(|name| known.stack.ability(name).is_none());
        let cause = |name| format!("there is no ability called {name}; add one under `abilities`");
        unknown.map(|name| Fault::at(cause(name.clone()), name)).collect::<Vec<_>>()
    };
    let in_step =
        |step: &MakingStep| each("options", &step.options, |it| &it.name, unknown_abilities);
    let mut faults = each("steps", &pack.steps, |it| &it.name, in_step);
    faults.extend(each(
        "dice",
        &pack.dice,
        |it| &it.name,
        |die| known.table(die.when_highest.as_ref()?).err(),
    ));
    faults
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

fn price(field: &str, credits: Option<u32>) -> Check {
    within(field, credits.unwrap_or(0) as usize, limits::CREDITS as usize)
}
