//! Commands for making Firefly's characters and writing on their sheets.

use super::{
    parts::{ask_rated, kind_of, member},
    pool::{find_trait, skills},
};
use crate::{
    campaign::view::View,
    command::{
        Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, secret},
        argument::{Place, Scope},
        names::excerpt,
        newcomers::new_character,
        parser::{
            self, Parser, bracketed, last_word, new_name, number, split_kind, trailing_die,
            unrated_name,
        },
    },
    games::cortex::{ATTRIBUTES, Action, Addition, Member, SHIP_ATTRIBUTES, TraitKind},
    table::{self, Die, Draft, Id, Name, Role, RuleSet, Stats, limits},
};

/// What can be written on a sheet.
#[derive(Clone, Copy)]
pub enum What {
    Trait(TraitKind),
    Asset,
    Episode,
}

pub fn minor() -> Command<(Arg<Draft>,)> {
    new_character(
        "minor",
        "add a minor GM character, hidden until revealed",
        Role::Minor,
        RuleSet::Firefly,
    )
    .gm_only()
}

pub fn extra() -> Command<(Arg<Vec<Draft>>, Arg<bool>)> {
    let extras = Arg::new(
        "NAME DIE[ xN]",
        Place::Rest,
        |line| read_extras(line.something()?),
        |scope| ask_extras(scope.view),
    );
    Command::new(
        "extra",
        "add an extra, or a mob of them",
        (extras, secret()),
        |(mut drafts, secret)| {
            drafts.iter_mut().for_each(|it| it.profile.hidden = secret);
            table::Action::Add(drafts)
        },
    )
}

pub fn add() -> Command<(Arg<Id>, Arg<Vec<Addition>>)> {
    let read = |line: &mut Parser<'_>| {
        let owner = member(line.owner()?)?;
        line.each_item(|item| read_addition(item, owner))
    };
    let ask = |scope: Scope<'_>| {
        let kinds = additions().into_iter().map(|(word, what)| Offer::new(word, what));
        // A standard attribute or skill can be named with no kind.
        let attributes = ATTRIBUTES
            .into_iter()
            .chain(SHIP_ATTRIBUTES)
            .map(|it| (it.to_owned(), TraitKind::Attribute));
        let usual = attributes
            .chain(skills(scope.view).into_iter().map(|it| (it.to_string(), TraitKind::Skill)));
        let usual = usual.filter_map(|(name, kind)| {
            Some(
                Offer::new(&name, (What::Trait(kind), Some(Name::new(&name).ok()?)))
                    .listing(Listing::Folded),
            )
        });
        let offers = kinds.map(|it| it.map(|what| (what, None))).chain(usual);
        Form::choose("kind", offers)
            .and_then(scope.view, |(what, name), view| ask_addition(what, name, view))
            .map(scope.view, |it| vec![it])
    };
    let args = (anyone(), Arg::new("[KIND ]NAME[ DIE]", Place::Rest, read, ask));
    Command::new(
        "add",
        "write on a sheet, or change a die; commas add several",
        args,
        |(who, additions)| Action::Write(who, additions),
    )
}

pub fn highlight() -> Command<(Arg<Id>, Arg<Name>, Arg<Name>)> {
    let distinction = args::part("distinction", Place::Item, |owner, line| {
        (kind_of(owner, line)? == TraitKind::Distinction).then_some(true)
    });
    let skill = Arg::listed("skill", Place::Item, |scope| skill_offers(scope.view))
        .reading(|line| find_trait(line.cut(Place::Item)?, line.view, line.owner()?));
    Command::new(
        "highlight",
        "highlight a skill, which steps it up",
        (anyone(), distinction, skill),
        |(who, distinction, skill)| Action::Highlight { who, distinction, skill },
    )
}

/// Asks for the name, unless it is given, and for whatever else this kind of thing has.
pub fn ask_addition(what: What, name: Option<Name>, view: &View) -> Form<Addition> {
    let suggestions =
        if matches!(what, What::Trait(TraitKind::Skill)) { skill_offers(view) } else { Vec::new() };
    let name = name.map_or_else(
        || Form::typed("name", Typing::Name, suggestions, |typed, _| unrated_name(typed)),
        Form::Done,
    );
    name.and_then(view, move |name, view| {
        let sizes = |sizes: &[Die]| Form::choose("die", args::dice(sizes.iter().copied()));
        let kind = match what {
            What::Episode => return Form::Done(Addition::Episode(name)),
            What::Asset => {
                return sizes(&Die::ALL).map(view, move |die| Addition::Asset(name.clone(), die));
            }
            What::Trait(kind) => kind,
        };
        let rest: Form<(Option<Die>, Option<Name>)> = match kind {
            TraitKind::Distinction => Form::Done((None, None)),
            TraitKind::Specialty => ask_skill(view).map(view, |skill| (None, skill)),
            TraitKind::Signature => sizes(&[Die::D6, Die::D8]).map(view, |die| (Some(die), None)),
            _ => sizes(&Die::ALL).map(view, |die| (Some(die), None)),
        };
        rest.map(view, move |(die, skill)| Addition::Trait {
            kind: Some(kind),
            name: name.clone(),
            die,
            skills: skill.into_iter().collect(),
        })
    })
}

/// The skill that a specialty belongs to.
pub(super) fn ask_skill(view: &View) -> Form<Option<Name>> {
    Form::choose("its skill", skill_offers(view)).optional(view, "no skill")
}

pub(super) fn ask_extras(view: &View) -> Form<Vec<Draft>> {
    ask_rated(view).and_then(view, |(name, die), view| {
        let count = Form::typed("how many", Typing::Line, [], |typed, _| mob_size(typed));
        count
            .optional(view, "one")
            .map(view, move |count| vec![an_extra(name.clone(), die); count.unwrap_or(1)])
    })
}

/// `NAME DIE [xN]`, or `NAME xN DIE`.
pub(super) fn read_extras(text: &str) -> ParseResult<Vec<Draft>> {
    let (text, last_die) = trailing_die(text)?;
    let (rest, word) = last_word(text);
    let count = word
        .strip_prefix(['x', 'X', '×'])
        .filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit()));
    let (text, count) =
        count.map_or(Ok((text, 1)), |count| mob_size(count).map(|count| (rest, count)))?;
    let (name, Some(die)) =
        last_die.map_or_else(|| trailing_die(text), |die| Ok((text, Some(die))))?
    else {
        return Err(ParseError("An extra needs its die, as in `extra Thug d6 x3`".into()));
    };
    Ok(vec![an_extra(new_name(name)?, die); count])
}

/// The same, or `None` if the text has no die and so is only a name.
pub fn extras_in(text: &str) -> ParseResult<Option<Vec<Draft>>> {
    let has_die = text.split_whitespace().any(|word| parser::parse_die(word) != Ok(None));
    has_die.then(|| read_extras(text)).transpose()
}

fn mob_size(typed: &str) -> ParseResult<usize> {
    let count = Some(number(typed, "a mob")?).filter(|count| (1..=limits::MOB).contains(count));
    count.ok_or_else(|| {
        ParseError(format!("A mob is 1 to {} extras; stay within that", limits::MOB))
    })
}

fn an_extra(name: Name, die: Die) -> Draft {
    let mut draft = Draft::new(name, Role::Extra, RuleSet::Firefly);
    if let Stats::Cortex { sheet, .. } = &mut draft.stats {
        sheet.die = Some(die);
    }
    draft
}

fn skill_offers(view: &View) -> Vec<Offer<Name>> {
    skills(view).into_iter().map(|name| Offer::new(&name, name.clone())).collect()
}

fn additions() -> Vec<(&'static str, What)> {
    let traits = TraitKind::ALL.map(|kind| (kind.word(), What::Trait(kind)));
    [&traits[..], &[("asset", What::Asset), ("episode", What::Episode)]].concat()
}

fn read_addition(item: &str, character: Member<'_>) -> ParseResult<Addition> {
    let kinds = [additions(), vec![("speciality", What::Trait(TraitKind::Specialty))]].concat();
    if split_kind(item, &[("item", ())])?.0.is_some() {
        return Err(ParseError(
            "Gear is a `signature` or an `asset` in this game; say which".into(),
        ));
    }
    let (what, mut item) = split_kind(item, &kinds)?;
    if matches!(what, Some(What::Trait(TraitKind::Signature))) {
        item = split_kind(item, &[("asset", ())])?.1;
    }
    let (rest, last_die) = trailing_die(item)?;
    let (name, skills, after) = bracketed(rest)?;
    let (name, die) = match (after, last_die) {
        ("", None) => trailing_die(name)?,
        ("", die) => (name, die),
        (extra, _) => {
            return Err(ParseError(format!(
                "Did not expect \"{}\"; put a comma between traits",
                excerpt(extra)
            )));
        }
    };
    let skills =
        skills.unwrap_or_default().into_iter().map(new_name).collect::<ParseResult<Vec<Name>>>()?;
    let is_own = character.role() == Role::Extra
        && (name.is_empty() || character.name().is(&parser::unquote(name)));
    let kind = match (what, die) {
        (None, Some(die)) if is_own => return Ok(Addition::OwnDie(die)),
        (Some(What::Trait(kind)), _) => Some(kind),
        (None, _) => None,
        (Some(What::Asset), _) if skills.is_empty() => {
            return Ok(Addition::Asset(new_name(name)?, die.unwrap_or(Die::D6)));
        }
        (Some(What::Asset), _) => {
            return Err(ParseError("An asset has no skill; quote a name that has brackets".into()));
        }
        (Some(What::Episode), _) => return Ok(Addition::Episode(new_name(item)?)),
    };
    let name = new_name(name)?;
    let kind_now = kind.or(character.sheet.find(&name).map(|it| it.kind));
    if !skills.is_empty()
        && !matches!(kind_now, Some(TraitKind::Specialty | TraitKind::Distinction))
    {
        return Err(ParseError(
            "Only a specialty or a distinction names skills in brackets: `specialty Rifles (Shoot)`"
                .into(),
        ));
    }
    Ok(Addition::Trait { kind, name, die, skills })
}
