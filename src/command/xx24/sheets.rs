//! Commands for making 2400's characters and writing on their sheets.

use super::{key_of, member};
use crate::{
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, people, player_character, who},
        argument::{Place, Scope, find_offer},
        names::{excerpt, try_find},
        parser::{
            self, Parser, bracketed, first_word, new_name, number, split_kind, trailing_die,
            unrated_name,
        },
    },
    rules::{
        self, Die, Id, Name, Text,
        xx24::{
            Action, Addition, Item, SheetKey, Tags,
            creation::{self, PARTS, Package},
        },
    },
    view::{View, plural, xx24::item_tags},
};

/// What can be written on a sheet.
#[derive(Clone, Copy)]
pub enum What {
    Skill,
    Item,
    Trait,
    Behaviour,
    Quirk,
    Defence,
    Risk,
    Function,
}

/// A specialty and an origin, with the items chosen and the traits invented.
#[derive(Clone)]
pub struct Origins {
    packages: [&'static Package; 2],
    chosen: Vec<Name>,
    traits: Vec<Name>,
}

pub fn recruit() -> Command<(Arg<Name>, Arg<Origins>)> {
    let read = |line: &mut Parser<'_>| {
        let [specialty, origin, ref more @ ..] = line.items()[..] else {
            return Err(line.usage("Name a specialty and an origin"));
        };
        let specialty = find_offer(specialty, "specialty", packages(&PARTS.specialties))?;
        read_picks(more, [specialty, find_offer(origin, "origin", packages(&PARTS.origins))?])
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        Form::choose("specialty", packages(&PARTS.specialties)).and_then(view, |specialty, view| {
            Form::choose("origin", packages(&PARTS.origins))
                .and_then(view, move |origin, view| ask_picks([specialty, origin], view))
        })
    };
    let args = (
        Arg::typed("name", Place::Subject, Typing::Name, new_name),
        Arg::new("SPECIALTY, ORIGIN[, CHOICES, …]", Place::Rest, read, ask),
    );
    Command::new(
        "recruit",
        "make a character from a specialty and an origin",
        args,
        |(name, it)| {
            rules::Action::Add(vec![creation::recruit(name, it.packages, &it.chosen, it.traits)])
        },
    )
}

pub fn add() -> Command<(Arg<Id>, Arg<Vec<Addition>>)> {
    let ask = |scope: Scope<'_>| {
        let kinds = [
            ("skill", What::Skill),
            ("item", What::Item),
            ("trait", What::Trait),
            ("behaviour", What::Behaviour),
            ("quirk", What::Quirk),
            ("defence", What::Defence),
            ("risk", What::Risk),
            ("function", What::Function),
        ];
        Form::choose("kind", kinds.map(|(word, what)| Offer::new(word, what)))
            .and_then(scope.view, ask_addition)
            .map(scope.view, |it| vec![it])
    };
    let args = (
        anyone(),
        Arg::new("[KIND ]NAME[ DIE]", Place::Rest, |line| line.each_item(read_addition), ask),
    );
    Command::new(
        "add",
        "write on a sheet, or change a die; commas add several",
        args,
        |(who, additions)| Action::Write(who, additions),
    )
}

pub fn improve() -> Command<(Arg<Id>, Arg<Name>)> {
    let skills = |scope: Scope<'_>| {
        let own = scope.subject().and_then(member).map_or(&[][..], |it| &it.sheet.skills);
        let others = PARTS.skills.iter().filter(|name| !own.iter().any(|it| it.name.is(name)));
        own.iter().map(|it| named(&it.name).detail(it.die)).chain(others.map(named)).collect()
    };
    let skill =
        Arg::suggested("skill", Place::Rest, Typing::Name, unrated_name, skills).reading(|line| {
            let own = member(line.owner()?)?
                .sheet
                .skills
                .iter()
                .map(|it| (it.name.to_string(), it.name.clone()));
            let typed = line.something()?;
            try_find(typed, own.collect())?.map_or_else(|| unrated_name(typed), Ok)
        });
    Command::new(
        "improve",
        "spend a skill increase",
        (player_character(), skill),
        |(who, skill)| Action::Improve(who, skill),
    )
}

type UpgradeArgs = (Arg<Id>, Arg<Name>, Arg<Name>, Arg<Option<Id>>);

pub fn upgrade() -> Command<UpgradeArgs> {
    let function = args::part("function", Place::Item, |_, line| {
        matches!(key_of(line)?, SheetKey::Function(_)).then_some(true)
    });
    let upgrade = Arg::suggested("upgrade", Place::Item, Typing::Name, new_name, |scope| {
        let of_function = PARTS
            .functions
            .iter()
            .filter(|(name, _)| scope.context.part.as_ref().is_some_and(|it| it.is(name)));
        of_function.flat_map(|(_, upgrades)| upgrades).map(named).collect()
    });
    let read = |line: &mut Parser<'_>| {
        let typed = line.cut(Place::Item)?;
        Ok(line.find_character(typed)?.id)
    };
    let payer = Arg::new("PAYER", Place::Item, read, |scope| {
        Form::choose("payer", people(scope.view, |it| it.is_player()))
    });
    let args = (
        who(|_, it| it.role().is_ship()).usage("SHIP"),
        function,
        upgrade,
        payer.optional("nobody pays"),
    );
    Command::new(
        "upgrade",
        "fit a ship's upgrade; a payer pays ₡10",
        args,
        |(ship, function, upgrade, payer)| Action::Upgrade { ship, function, upgrade, payer },
    )
}

pub fn ask_addition(what: What, view: &View) -> Form<Addition> {
    let name = |wrap: fn(Name) -> Addition| {
        Form::typed("name", Typing::Name, [], move |typed, _| new_name(typed).map(wrap))
    };
    let words = |wrap: fn(Text) -> Addition| {
        Form::typed("words", Typing::Line, [], move |typed, _| Ok(wrap(Text::new(typed)?)))
    };
    match what {
        What::Skill => {
            Form::typed("skill", Typing::Name, PARTS.skills.iter().map(named), |typed, _| {
                unrated_name(typed)
            })
            .and_then(view, |name, view| {
                Form::choose("die", args::dice([Die::D8, Die::D10, Die::D12]))
                    .map(view, move |die| Addition::Skill(name.clone(), die))
            })
        }
        What::Item => ask_item(view).map(view, |(name, tags)| Addition::Item(name, tags)),
        What::Trait => name(Addition::Trait),
        What::Behaviour => words(Addition::Behaviour),
        What::Quirk => words(Addition::Quirk),
        What::Defence => name(Addition::Defence),
        What::Risk => name(Addition::Risk),
        What::Function => name(Addition::Function),
    }
}

/// One from the gear list, or a new one and its tags.
pub(super) fn ask_item(view: &View) -> Form<(Name, Option<Tags>)> {
    let gear = PARTS.gear.iter().map(|(name, tags)| {
        let detail = [
            vec![format!("₡{}", tags.cost.unwrap_or(1))],
            item_tags(&Item::new(name.clone(), *tags)),
        ];
        Offer::new(name, (name.clone(), true)).detail(detail.concat().join(", "))
    });
    Form::typed("item", Typing::Name, gear, |typed, _| Ok((new_name(typed)?, false))).and_then(
        view,
        |(name, is_listed), view| {
            if is_listed {
                Form::Done((name, None))
            } else {
                ask_tags(view).map(view, move |tags| (name.clone(), Some(tags)))
            }
        },
    )
}

pub fn ask_tags(view: &View) -> Form<Tags> {
    let plain = Tags::default();
    let usual = [
        ("bulky", Tags { bulky: true, ..plain }),
        ("superior", Tags { superior: true, ..plain }),
        ("supply", Tags { supply: true, ..plain }),
        ("breaks 1", Tags { breaks: Some(1), ..plain }),
        ("free", Tags { cost: Some(0), ..plain }),
    ];
    let one = Form::typed(
        "tags",
        Typing::Name,
        usual.map(|(word, tags)| Offer::new(word, tags)),
        |typed, _| read_tags(&parser::items(typed)),
    );
    one.many()
        .optional(view, "no tags")
        .map(view, move |all| all.into_iter().flatten().fold(plain, Tags::or))
}

fn ask_picks(packages: [&'static Package; 2], view: &View) -> Form<Origins> {
    let choose = |package: &Package, view: &View| match &package.one_of[..] {
        [] => Form::Done(None),
        items => Form::choose("take one of these", items.iter().map(named)).map(view, Some),
    };
    choose(packages[0], view).and_then(view, move |first, view| {
        choose(packages[1], view).and_then(view, move |second, view| {
            let chosen: Vec<Name> = first.iter().cloned().chain(second).collect();
            let traits = match packages.iter().map(|it| it.traits).sum() {
                0 => Form::Done(Vec::new()),
                count => {
                    let label = format!("{} to pick or invent", plural(count, "trait", "traits"));
                    Form::typed(
                        &label,
                        Typing::Name,
                        PARTS.alien_traits.iter().map(named),
                        |typed, _| new_name(typed),
                    )
                    .many()
                }
            };
            traits.map(view, move |traits| Origins { packages, chosen: chosen.clone(), traits })
        })
    })
}

fn named(name: &Name) -> Offer<Name> {
    Offer::new(name, name.clone())
}

fn packages(all: &'static [Package]) -> Vec<Offer<&'static Package>> {
    let offer = |package: &'static Package| {
        let skills = package.skills.iter().map(|it| format!("{} {}", it.name, it.die));
        let increases = (package.increases > 0)
            .then(|| plural(package.increases as usize, "skill increase", "skill increases"));
        let traits = (package.traits > 0).then(|| format!("{} traits to invent", package.traits));
        let gives: Vec<String> = skills
            .chain(increases)
            .chain(traits)
            .chain(package.items.iter().map(Name::to_string))
            .collect();
        Offer::new(&package.name, package).detail(gives.join(", "))
    };
    all.iter().map(offer).collect()
}

fn read_picks(more: &[&str], packages: [&'static Package; 2]) -> ParseResult<Origins> {
    let (mut chosen, mut traits) = (Vec::new(), Vec::new());
    for typed in more {
        let offered =
            packages.iter().flat_map(|it| &it.one_of).map(|it| (it.to_string(), it.clone()));
        match try_find(typed, offered.collect())? {
            Some(item)
                if packages.iter().any(|it| {
                    it.one_of.contains(&item)
                        && chosen.iter().any(|other| it.one_of.contains(other))
                }) =>
            {
                return Err(ParseError(format!(
                    "{item} is a second pick from one choice; leave it out, and `add` it afterwards"
                )));
            }
            Some(item) => chosen.push(item),
            None => traits.push(new_name(typed)?),
        }
    }
    Ok(Origins { packages, chosen, traits })
}

fn read_addition(item: &str) -> ParseResult<Addition> {
    type Read = fn(&str) -> ParseResult<Addition>;
    let skill: Read = |item| {
        trailing_die(item)
            .and_then(|(name, die)| Ok(Addition::Skill(new_name(name)?, die.unwrap_or(Die::D8))))
    };
    let (behaviour, defence): (Read, Read) = (
        |item| Ok(Addition::Behaviour(Text::new(&parser::unquote(item))?)),
        |item| Ok(Addition::Defence(new_name(item)?)),
    );
    let kinds: [(&str, Read); 10] = [
        ("skill", skill),
        ("item", |item| item_with_tags(item).map(|(name, tags)| Addition::Item(name, tags))),
        ("trait", |item| Ok(Addition::Trait(new_name(item)?))),
        ("behaviour", behaviour),
        ("behavior", behaviour),
        ("quirk", |item| Ok(Addition::Quirk(Text::new(&parser::unquote(item))?))),
        ("defence", defence),
        ("defense", defence),
        ("risk", |item| Ok(Addition::Risk(new_name(item)?))),
        ("function", |item| Ok(Addition::Function(new_name(item)?))),
    ];

    let unrated = ["item", "trait", "attribute", "specialty", "distinction", "signature"]
        .map(|word| (word, ()));
    match split_kind(item, &kinds)? {
        (Some(read), rest) if !matches!(trailing_die(rest), Ok((_, Some(_)))) => read(rest),
        _ if split_kind(item, &unrated)?.0.is_some() => Err(ParseError(
            "A sheet here has a `skill` with a die, and an `item` or a `trait` without; say which"
                .into(),
        )),
        // With a die it is a skill, even one called "Risk Assessment".
        (Some(_), _) => skill(parser::after_word(item, "skill").unwrap_or(item)),
        (None, item) if parser::split_once(item, '(').is_some() => {
            Err(ParseError("Tags belong to an item: `item Vest (breaks 1)`".into()))
        }
        (None, item) => skill(item),
    }
}

pub(super) fn item_with_tags(item: &str) -> ParseResult<(Name, Option<Tags>)> {
    let (name, words, after) = bracketed(item)?;
    if !after.is_empty() {
        return Err(ParseError(format!(
            "Did not expect \"{}\" after the tags; put a comma between items",
            excerpt(after)
        )));
    }
    Ok((new_name(name)?, words.as_deref().map(read_tags).transpose()?))
}

fn read_tags(words: &[&str]) -> ParseResult<Tags> {
    let mut tags = Tags::default();
    for word in words {
        let word = parser::unquote(word).to_lowercase();
        match first_word(&word) {
            ("cost", cost) => tags.cost = Some(number(cost, "a cost")?),
            ("breaks" | "break", count) => {
                tags.breaks = Some(parser::count(count, "the breaks", u8::MAX)?)
            }
            ("bulky", "") => tags.bulky = true,
            ("superior", "") => tags.superior = true,
            ("supply", "") => tags.supply = true,
            ("free" | "trivial", "") => tags.cost = Some(0),
            _ => {
                return Err(ParseError(format!(
                    "\"{}\" is no tag; say cost N, bulky, superior, breaks N or supply",
                    excerpt(&word)
                )));
            }
        }
    }
    Ok(tags)
}
