//! Commands for the episode guide: advancement and callbacks.

use super::{
    parts::{key_of, kind_of, member},
    pool::{find_trait, skills},
    sheets::ask_skill,
};
use crate::{
    campaign::view::{
        View, plural,
        sheet::{LineState, SheetLine},
    },
    command::{
        Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
        args::{self, parts, player_character},
        argument::{Place, Scope, find_offer},
        parser::{self, Parser, bracketed, first_word, new_name},
    },
    games::cortex::{Action, FireflySet, Growth, Member, Sheet, SheetKey},
    table::{Character, Die, Id, Name},
};

pub fn callback() -> Command<(Arg<Id>, Arg<Name>)> {
    let episode = args::part("earlier episode", Place::Rest, |_, line| {
        matches!(key_of(line)?, SheetKey::Episode(_)).then_some(line.state == LineState::Ready)
    });
    Command::new(
        "callback",
        "call back to an earlier episode, for a point",
        (player_character(), episode.usage("EPISODE")),
        |(who, episode)| Action::Callback { who, episode },
    )
}

pub fn train() -> Command<(Arg<Id>, Arg<Growth>)> {
    let args = (player_character(), Arg::new("KIND NAME", Place::Rest, read_growth, ask_growth));
    Command::new("train", "spend episodes on advancement", args, |(who, growth)| {
        Action::Grow(who, growth)
    })
}

/// A step of advancement, or one that still needs a new name.
#[derive(Clone)]
enum Way {
    Known(Growth),
    Specialty,
    Swap(Name),
}

fn ask_growth(scope: Scope<'_>) -> Form<Growth> {
    let owner = scope.subject().and_then(member).ok();
    let unspent = plural(owner.map_or(0, |it| it.sheet.unspent_episodes()), "episode", "episodes");
    let ways = owner.map(|it| ways(scope.view, it)).unwrap_or_default();
    Form::choose(&format!("{unspent} to spend on"), ways).and_then(scope.view, |way, view| {
        let name = Form::typed("name", Typing::Name, [], |typed, _| new_name(typed));
        match way {
            Way::Known(growth) => Form::Done(growth),
            Way::Swap(old) => {
                name.map(view, move |new| Growth::Distinction { old: old.clone(), new })
            }
            Way::Specialty => name.and_then(view, |name, view| {
                ask_skill(view)
                    .map(view, move |skill| Growth::Specialty { name: name.clone(), skill })
            }),
        }
    })
}

/// The cheapest first, each with its price.
fn ways(view: &View, Member { sheet, standing, .. }: Member<'_>) -> Vec<Offer<Way>> {
    let of = |kind| sheet.of_kind(kind).map(|it| &it.name);
    let assets = standing.assets.iter().map(|it| &it.name).chain(of(FireflySet::Signature));
    let mut known: Vec<_> =
        assets.map(|it| (format!("signature {it}"), Growth::Signature(it.clone()))).collect();
    known.extend(
        sheet
            .triggers
            .iter()
            .map(|it| (format!("trigger {}", it.name), Growth::Trigger(it.name.clone()))),
    );
    known.extend(skills(view).into_iter().map(|it| (format!("skill {it}"), Growth::Skill(it))));
    for (up, back) in of(FireflySet::Attribute)
        .flat_map(|up| of(FireflySet::Attribute).map(move |back| (up, back)))
    {
        known.push((
            format!("attribute {up}, {back}"),
            Growth::Attribute { up: up.clone(), back: back.clone() },
        ));
    }
    let mut ways = vec![(1, "a new specialty".to_owned(), Way::Specialty)];
    ways.extend(
        of(FireflySet::Distinction)
            .map(|it| (1, format!("swap {it} for a new distinction"), Way::Swap(it.clone()))),
    );
    ways.extend(known.into_iter().filter_map(|(label, it)| {
        Some((it.cost(sheet, standing, view.rulebook())?, label, Way::Known(it)))
    }));
    ways.sort_by_key(|(cost, ..)| *cost);
    let offer = |(cost, label, way)| {
        let mut detail = vec![plural(cost, "episode", "episodes")];
        detail.extend(dice_changed(&way, sheet));
        Offer::new(label, way).detail(detail.join(" · ")).listing(Listing::Described)
    };
    ways.into_iter().map(offer).collect()
}

/// Each die before and after: "Fight d8 → d10".
fn dice_changed(way: &Way, sheet: &Sheet) -> Vec<String> {
    // A skill that is not listed is a d4.
    let stepped = |name: &Name, step: fn(Die) -> Option<Die>| {
        let before = sheet.find(name).map_or(Die::D4, |it| it.die);
        Some(format!("{name} {before} → {}", step(before)?))
    };
    let changes = match way {
        Way::Known(Growth::Signature(name)) if sheet.find(name).is_none() => {
            [Some(format!("{name} d6, for good")), None]
        }
        Way::Known(Growth::Signature(name) | Growth::Skill(name)) => [stepped(name, Die::up), None],
        Way::Known(Growth::Attribute { up, back }) => {
            [stepped(up, Die::up), stepped(back, Die::back)]
        }
        _ => [None, None],
    };
    changes.into_iter().flatten().collect()
}

fn read_growth(line: &mut Parser<'_>) -> ParseResult<Growth> {
    let (owner, view) = (line.owner()?, line.view);
    let (kind, rest) = first_word(line.something()?);
    let find = |typed, fit: &dyn Fn(&Character, &SheetLine) -> bool| {
        find_offer(
            typed,
            &format!("{kind} of {}'s", owner.name()),
            parts(owner, |owner, line| fit(owner, line).then_some(true)),
        )
    };
    let of_kind = |typed, wanted| find(typed, &|owner, line| kind_of(owner, line) == Some(wanted));
    Ok(match (kind.to_lowercase().as_str(), &parser::items(rest)[..]) {
        ("specialty", [item]) => {
            let (name, skills, after) = bracketed(item)?;
            let skill = match (skills.as_deref().unwrap_or_default(), after) {
                ([], "") => None,
                ([skill], "") => Some(find_trait(skill, view, owner)?),
                _ => {
                    return Err(ParseError(
                        "A specialty has one skill, and is d6: `specialty Rifles (Shoot)`".into(),
                    ));
                }
            };
            Growth::Specialty { name: new_name(name)?, skill }
        }
        ("signature", [name]) => Growth::Signature(find(name, &|owner, line| {
            kind_of(owner, line) == Some(FireflySet::Signature)
                || matches!(key_of(line), Some(SheetKey::Asset(_)))
        })?),
        ("distinction", [old, new]) => {
            Growth::Distinction { old: of_kind(old, FireflySet::Distinction)?, new: new_name(new)? }
        }
        ("trigger", [name]) => Growth::Trigger(find(name, &|_, line| {
            matches!(key_of(line), Some(SheetKey::Trigger(_)))
        })?),
        ("attribute", [up, back]) => Growth::Attribute {
            up: of_kind(up, FireflySet::Attribute)?,
            back: of_kind(back, FireflySet::Attribute)?,
        },
        ("skill", [name]) => Growth::Skill(find_trait(name, view, owner)?),
        _ => {
            let ways = "skill NAME; specialty NAME; signature NAME; trigger NAME; distinction \
                OLD, NEW; attribute UP, BACK";
            return Err(ParseError(format!("Say what to train: {ways}")));
        }
    })
}
