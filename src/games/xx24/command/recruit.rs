//! The command that makes a character by the packs' steps.

use super::{parts::named, sheets::read_addition};
use crate::{
    campaign::view::{View, list, plural},
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        argument::{Place, Scope, find_offer},
        names::try_find,
        parser::{Parser, bracketed, new_name, unquote, unrated_name},
    },
    games::xx24::{
        Addition, Skill,
        creation::{self, Picks},
        pack::{Package, Skills},
    },
    table::{self, Die, Name, Packs, excerpt, with_article},
};

/// Stands for an option that is not on the list.
const INVENT_KEY: char = '+';

/// What was picked, and the packs whose steps it answers.
type Answers = (Packs, Picks);

pub fn recruit() -> Command<(Arg<Name>, Arg<Answers>)> {
    let read = |line: &mut Parser<'_>| Ok((line.view.controls.packs.clone(), read_picks(line)?));
    let ask = |Scope { view, .. }: Scope<'_>| {
        ask_steps(Vec::new(), view)
            .and_then(view, |picks, view| Form::Done((view.controls.packs.clone(), picks)))
    };
    let args = (
        Arg::typed("name", Place::Subject, Typing::Name, new_name),
        Arg::new("OPTION, …[, CHOICES, …]", Place::Rest, read, ask),
    );
    let help = "make a character, step by step";
    Command::new("recruit", help, args, |(name, (packs, picks))| {
        table::Action::Add(vec![creation::recruit(&packs, name, &picks)])
    })
}

fn read_picks(line: &mut Parser<'_>) -> ParseResult<Picks> {
    let (steps, items) = (line.view.controls.packs.steps(), line.items());
    let Some((options, more)) = items.split_at_checked(steps.len()) else {
        let each: Vec<_> = steps.iter().map(|it| with_article(&it.0.to_lowercase())).collect();
        return Err(line.usage(&format!("Name {}", list(&each))));
    };
    let mut picks = Picks::default();
    for ((step, listed), typed) in steps.iter().zip(options) {
        let is_listed = listed.iter().any(|it| it.name.is(&unquote(typed)));
        picks.packages.push(match bracketed(typed)? {
            (name, Some(gifts), "") if !is_listed => invented(name, &gifts, line.view)?,
            _ => find_offer(
                typed,
                &step.to_lowercase(),
                listed.iter().map(|it| offer(it, line.view)).collect(),
            )?,
        });
    }
    for typed in more {
        let choices = picks.choices();
        let open =
            || choices.iter().enumerate().filter(|(place, _)| !picks.chosen.contains_key(place));
        let offered = choices.iter().flatten().map(|&it| (it.to_string(), it.clone()));
        match try_find(typed, offered.collect())? {
            Some(pick) => {
                let Some((place, _)) = open().find(|(_, choice)| choice.contains(&&pick)) else {
                    return Err(ParseError(format!(
                        "{pick} is a second pick from one choice; leave it out, and `add` it afterwards"
                    )));
                };
                picks.chosen.insert(place, pick);
            }
            None if picks.traits.len() < picks.packages.iter().map(|it| it.traits).sum() => {
                picks.traits.push(new_name(typed)?)
            }
            None => {
                let open = open().flat_map(|(_, choice)| choice).map(|it| it.to_string());
                let advice = match open.collect::<Vec<_>>() {
                    open if open.is_empty() => "leave it out, and `add` it afterwards".to_owned(),
                    open => format!("what is left to pick from is {}", list(&open)),
                };
                let typed = excerpt(typed);
                return Err(ParseError(format!(
                    "These options have no place for \"{typed}\"; {advice}"
                )));
            }
        }
    }
    Ok(picks)
}

/// `Diver (Swimming d10, item Fins)`.
fn invented(name: &str, gifts: &[&str], view: &View) -> ParseResult<Package> {
    let mut package = Package::named(new_name(name)?);
    for gift in gifts {
        match read_addition(gift)? {
            Addition::Skill(name, die) if die >= Die::D8 => {
                package.skills.0.push(Skill { name, die })
            }
            Addition::Item(name, None) => package.items.push(name),
            Addition::Ability(it) if view.controls.packs.ability(&it.name).is_some() => {
                package.abilities.push(it.name)
            }
            _ => {
                return Err(ParseError(
                    "An option of your own gives skills of d8 or more, plain items and the packs' \
                     abilities; `add` the rest afterwards"
                        .into(),
                ));
            }
        }
    }
    Ok(package)
}

/// Asks the steps that follow those that `packages` answer.
fn ask_steps(packages: Vec<Package>, view: &View) -> Form<Picks> {
    let steps = view.controls.packs.steps();
    let Some((step, options)) = steps.get(packages.len()) else {
        return ask_choices(Picks { packages, ..Picks::default() }, view);
    };
    let step = step.to_lowercase();
    let numbers = (1..=9).map(|it| char::from_digit(it, 10)).chain(std::iter::repeat(None));
    let listed = options.iter().zip(numbers).map(|(it, key)| offer(it, view).key(key).map(Some));
    let own = Offer::new("something else", None).key(Some(INVENT_KEY)).detail("invent one now");
    Form::choose(&step, listed.chain([own]))
        .and_then(view, move |listed, view| {
            listed.map_or_else(|| ask_invented(&step, view), Form::Done)
        })
        .and_then(view, move |package, view| {
            ask_steps(packages.iter().cloned().chain([package]).collect(), view)
        })
}

fn ask_invented(step: &str, view: &View) -> Form<Package> {
    let name = Form::typed(&format!("new {step}"), Typing::Name, [], |typed, _| new_name(typed));
    name.and_then(view, |name, view| {
        let listed = view.controls.packs.skills().into_iter().map(named);
        let skills =
            Form::typed("its skills, at d8", Typing::Name, listed, |it, _| unrated_name(it));
        skills.many().optional(view, "no skills").and_then(view, move |skills, view| {
            let skills = skills.into_iter().flatten().map(|name| Skill { name, die: Die::D8 });
            let package =
                Package { skills: Skills(skills.collect()), ..Package::named(name.clone()) };
            let listed = view.controls.packs.gear().into_iter().map(|it| named(&it.name));
            let items = Form::typed("its items", Typing::Name, listed, |it, _| new_name(it));
            items.many().optional(view, "no items").map(view, move |items| Package {
                items: items.unwrap_or_default(),
                ..package.clone()
            })
        })
    })
}

/// Asks each choice that is still open, and then for traits.
fn ask_choices(picks: Picks, view: &View) -> Form<Picks> {
    let (place, packs) = (picks.chosen.len(), &view.controls.packs);
    if let Some(choice) = picks.choices().get(place) {
        let described = |name: &&Name| {
            let text = packs.ability(name).and_then(|ability| ability.text.as_deref());
            named(name).detail(text.unwrap_or_default())
        };
        let pick =
            Form::choose("take one of these", choice.iter().map(described).collect::<Vec<_>>());
        return pick.and_then(view, move |pick, view| {
            let mut picks = picks.clone();
            picks.chosen.insert(place, pick);
            ask_choices(picks, view)
        });
    }
    let count = picks.packages.iter().map(|it| it.traits).sum();
    if count == 0 {
        return Form::Done(picks);
    }
    let label = format!("{} to pick or invent", plural(count, "trait", "traits"));
    let suggested = view.controls.packs.traits().into_iter().map(named);
    let traits = Form::typed(&label, Typing::Name, suggested, |typed, _| new_name(typed));
    traits.many().map(view, move |traits| Picks { traits, ..picks.clone() })
}

fn offer(package: &Package, view: &View) -> Offer<Package> {
    let rated = |skill: &Skill| format!("{} {}", skill.name, skill.die);
    let skills = package.skills.0.iter().map(rated);
    let counts = [
        (package.increases as usize, "skill increase", "skill increases"),
        (package.traits, "trait to invent", "traits to invent"),
        (if view.has_points() { package.credits as usize } else { 0 }, "credit", "credits"),
    ];
    let counts = counts.into_iter().filter(|it| it.0 > 0).map(|it| plural(it.0, it.1, it.2));
    let things = package.abilities.iter().chain(&package.items).map(Name::to_string);
    let either: Vec<String> = package.one_skill_of.0.iter().map(rated).collect();
    let either = (!either.is_empty()).then(|| either.join(" or "));
    let gives: Vec<String> = skills.chain(either).chain(counts).chain(things).collect();
    Offer::new(&package.name, package.clone()).detail(gives.join(", "))
}
