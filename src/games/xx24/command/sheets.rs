//! Commands for writing on 2400's sheets.

use super::parts::{find_part, key_of, member, named};
use crate::{
    campaign::view::{View, sheet::SheetLine},
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, people, player_character, who},
        argument::{Place, Scope},
        names::try_find_ranked,
        parser::{self, Parser, bracketed, new_name, split_kind, trailing_die, unrated_name},
    },
    games::xx24::{
        Ability, Action, Addition, Item, SheetKey, Tags, pack::AbilityRule, view::item_tags,
    },
    table::{Character, Die, Id, Name, Text, excerpt},
};

/// What can be written on a sheet.
#[derive(Clone, Copy)]
pub enum What {
    Skill,
    Item,
    Ability,
    Trait,
    Behaviour,
    Quirk,
    Defence,
    Risk,
    Function,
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
            ("ability", What::Ability),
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
        let listed = scope.view.controls.packs.skills().into_iter();
        let others = listed.filter(|name| !own.iter().any(|it| it.name.is(name)));
        let all = own.iter().map(|it| (&it.name, it.die)).chain(others.map(|name| (name, Die::D6)));
        let step = |die: Die| die.up().map_or(die.to_string(), |up| format!("{die} → {up}"));
        let skills = all.map(|(name, die)| named(name).detail(step(die)));
        let sheet = scope.subject().and_then(member).map(|it| it.sheet).ok();
        let abilities = abilities_for_sale(scope.view).into_iter();
        let abilities =
            abilities.filter(|it| sheet.is_none_or(|sheet| sheet.ability(&it.name).is_none()));
        let described =
            |it: &AbilityRule| named(&it.name).detail(it.text.as_deref().unwrap_or("an ability"));
        skills.chain(abilities.map(described)).collect()
    };
    let skill =
        Arg::suggested("skill", Place::Rest, Typing::Name, unrated_name, skills).reading(|line| {
            let own = member(line.owner()?)?
                .sheet
                .skills
                .iter()
                .map(|it| (it.name.to_string(), it.name.clone()));
            let typed = line.something()?;
            let listed = line.view.controls.packs.skills().into_iter();
            let abilities = abilities_for_sale(line.view).into_iter().map(|it| &it.name);
            let listed = listed.chain(abilities).map(|name| (name.to_string(), name.clone()));
            try_find_ranked(typed, [own.collect(), listed.collect()])?
                .map_or_else(|| unrated_name(typed), Ok)
        });
    Command::new(
        "improve",
        "spend a skill increase",
        (player_character(), skill),
        |(who, skill)| Action::Improve(who, skill),
    )
}

fn abilities_for_sale(view: &View) -> Vec<&AbilityRule> {
    let packs = &view.controls.packs;
    if packs.advancement().abilities { packs.abilities() } else { Vec::new() }
}

type UpgradeArgs = (Arg<Id>, Arg<Name>, Arg<Name>, Arg<Option<Vec<Id>>>);

pub fn upgrade() -> Command<UpgradeArgs> {
    fn fit(_: &Character, line: &SheetLine) -> Option<bool> {
        matches!(key_of(line)?, SheetKey::Function(_) | SheetKey::Item(_)).then_some(true)
    }
    let target = args::part("function or item", Place::Item, fit).reading(|line| {
        find_part(line.cut(Place::Item)?, line.owner()?, "function or item", fit, true)
    });
    let upgrade = Arg::suggested("upgrade", Place::Item, Typing::Name, new_name, |scope| {
        let (packs, Some(target)) = (&scope.view.controls.packs, &scope.context.part) else {
            return Vec::new();
        };
        let is_function =
            scope.subject().and_then(member).is_ok_and(|it| it.sheet.function(target).is_some());
        let (listed, cost) = match is_function {
            true => (packs.function(target).map(|it| &it.upgrades), packs.ship_upgrade_cost()),
            false => {
                (packs.listed_item(target).map(|it| &it.upgrades), packs.item_upgrade_cost(target))
            }
        };
        let price = packs.price(cost).unwrap_or_default();
        listed.into_iter().flatten().map(|it| named(it).detail(&price)).collect()
    });
    let read = |line: &mut Parser<'_>| {
        line.items().into_iter().map(|typed| Ok(line.find_character(typed)?.id)).collect()
    };
    let payers = Arg::new("PAYER, …", Place::Item, read, |scope| {
        Form::choose("who pays, in equal shares", people(scope.view, |it| it.is_player())).many()
    });
    let args = (
        who(|_, it| it.role().is_ship() || it.is_player()),
        target.usage("FUNCTION|ITEM"),
        upgrade,
        payers.optional("nobody pays").asked_if(None, |scope| scope.view.has_points()),
    );
    Command::new(
        "upgrade",
        "fit an upgrade to a ship's function or an item; the payers share its price",
        args,
        |(who, target, upgrade, payers)| Action::Upgrade {
            who,
            target,
            upgrade,
            payers: payers.unwrap_or_default(),
        },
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
        What::Skill => Form::typed(
            "skill",
            Typing::Name,
            view.controls.packs.skills().into_iter().map(named),
            |typed, _| unrated_name(typed),
        )
        .and_then(view, |name, view| {
            Form::choose("die", args::dice([Die::D8, Die::D10, Die::D12]))
                .map(view, move |die| Addition::Skill(name.clone(), die))
        }),
        What::Item => ask_item(view).map(view, |(name, tags)| Addition::Item(name, tags)),
        What::Ability => {
            let listed = view.controls.packs.abilities().into_iter().map(|it| {
                Offer::new(&it.name, it.ability()).detail(it.text.as_deref().unwrap_or_default())
            });
            let label = "ability, with any (2 per scene)";
            Form::typed(label, Typing::Name, listed, |typed, _| read_ability(typed))
                .map(view, Addition::Ability)
        }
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
    let packs = &view.controls.packs;
    let gear = packs.gear().into_iter().map(|listed| {
        let (name, tags) = (&listed.name, listed.usual_tags());
        let detail = [
            Vec::from_iter(packs.price(tags.cost.unwrap_or(1))),
            item_tags(&Item::new(name.clone(), tags)),
            listed.text.iter().map(Text::to_string).collect(),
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
    let usual = ["bulky", "superior", "supply", "breaks 1", "free", Item::HARMLESS];
    let usual = usual.into_iter().filter_map(|it| Some(Offer::new(it, read_tags(&[it]).ok()?)));
    let one = Form::typed("tags", Typing::Name, usual, |typed, _| read_tags(&parser::items(typed)));
    one.many()
        .optional(view, "no tags")
        .map(view, move |all| all.into_iter().flatten().fold(Tags::default(), Tags::or))
}

pub(super) fn read_addition(item: &str) -> ParseResult<Addition> {
    type Read = fn(&str) -> ParseResult<Addition>;
    let skill: Read = |item| {
        trailing_die(item)
            .and_then(|(name, die)| Ok(Addition::Skill(new_name(name)?, die.unwrap_or(Die::D8))))
    };
    let (behaviour, defence): (Read, Read) = (
        |item| Ok(Addition::Behaviour(Text::new(&parser::unquote(item))?)),
        |item| Ok(Addition::Defence(new_name(item)?)),
    );
    let kinds: [(&str, Read); 11] = [
        ("skill", skill),
        ("item", |item| item_with_tags(item).map(|(name, tags)| Addition::Item(name, tags))),
        ("ability", |item| read_ability(item).map(Addition::Ability)),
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
    words.iter().try_for_each(|word| tags.add(&parser::unquote(word))).map_err(ParseError)?;
    Ok(tags)
}

/// `Lucky`, or `Lucky (2 per scene)`.
fn read_ability(typed: &str) -> ParseResult<Ability> {
    let (name, uses, after) = bracketed(typed)?;
    let mut ability = Ability::named(new_name(name)?);
    if after.is_empty() && uses.is_none_or(|words| ability.limit(&words.join(" "))) {
        return Ok(ability);
    }
    Err(ParseError(
        "An ability's uses go like (2 per scene), or per session or episode; `describe` gives \
         its text"
            .into(),
    ))
}
