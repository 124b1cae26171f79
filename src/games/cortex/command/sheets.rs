//! Commands for making characters and writing on their sheets.

use super::{
    parts::{ask_rated, kind_of, member},
    pool::{common_traits, find_trait, skills},
};
use crate::{
    campaign::view::View,
    command::{
        Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, secret},
        argument::{Place, Scope},
        newcomers::new_character,
        parser::{
            self, Parser, after_word, bracketed, first_word, last_word, new_name, number,
            split_kind, trailing_die, unrated_name,
        },
    },
    games::cortex::{Action, Addition, FireflySet, Member, OTHER_TRAITS, Rulebook, singular},
    table::{self, Die, Draft, Id, Name, Role, RuleSet, Stats, excerpt, fold, limits},
};

/// What can be written on a sheet.
#[derive(Clone)]
pub enum What {
    /// One of the set of this name.
    Trait(Name),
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
        let (owner, book) = (member(line.owner()?)?, line.view.rulebook());
        line.each_item(|item| read_addition(item, owner, book))
    };
    let ask = |scope: Scope<'_>| {
        let book = scope.view.rulebook();
        let kinds = additions(book).into_iter().map(|(word, what)| Offer::new(word, what));
        // A trait that a set lists can be named with no set.
        let usual = book.sets.iter().flat_map(|set| {
            let names = common_traits(scope.view, set).into_iter().chain(set.ship_traits.clone());
            names.map(|name| {
                Offer::new(&name, (What::Trait(set.name.clone()), Some(name.clone())))
                    .listing(Listing::Folded)
            })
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
        (kind_of(owner, line)? == FireflySet::Distinction).then_some(true)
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
    let set = if let What::Trait(set) = &what { view.rulebook().set(set).cloned() } else { None };
    let listed = set.iter().flat_map(|set| common_traits(view, set));
    let suggestions: Vec<_> = listed.map(|name| Offer::new(&name, name.clone())).collect();
    let name = name.map_or_else(
        || Form::typed("name", Typing::Name, suggestions, |typed, _| unrated_name(typed)),
        Form::Done,
    );
    name.and_then(view, move |name, view| {
        let sizes = |sizes: &[Die]| Form::choose("die", args::dice(sizes.iter().copied()));
        let set_name = match &what {
            What::Episode => return Form::Done(Addition::Episode(name)),
            What::Asset => {
                return sizes(&Die::ALL).map(view, move |die| Addition::Asset(name.clone(), die));
            }
            What::Trait(set) => set.clone(),
        };
        let rest: Form<(Option<Die>, Option<Name>)> = match &set {
            Some(set) if set.hinder && set.die.is_some() => Form::Done((None, None)),
            Some(set) if set.with_skills => ask_skill(view).map(view, |skill| (None, skill)),
            Some(set) if set.assets && !view.rulebook().is_prime() => {
                sizes(&[Die::D6, Die::D8]).map(view, |die| (Some(die), None))
            }
            Some(set) if set.die.is_some() && view.rulebook().is_prime() => {
                sizes(&Die::ALL).optional(view, "the usual size").map(view, |die| (die, None))
            }
            _ => sizes(&Die::ALL).map(view, |die| (Some(die), None)),
        };
        rest.map(view, move |(die, skill)| Addition::Trait {
            set: Some(set_name.clone()),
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

/// Each thing that can be written, by the word for it.
fn additions(book: &Rulebook) -> Vec<(String, What)> {
    let mut sets: Vec<Name> = book.sets.iter().map(|set| set.name.clone()).collect();
    sets.extend(book.set(OTHER_TRAITS).is_none().then(|| Name::fixed(OTHER_TRAITS)));
    let mut all: Vec<_> = sets.into_iter().map(|set| (singular(&set), What::Trait(set))).collect();
    let is_taken = all.iter().any(|(word, _)| word == "asset");
    all.push((if is_taken { "temporary asset" } else { "asset" }.into(), What::Asset));
    all.extend(book.prices.map(|_| ("episode".into(), What::Episode)));
    all
}

/// What the item starts by saying that it is, and the rest of it.
///
/// Where any name could be a skill, a set is named by a whole word: "Sign Language" is no signature
/// asset. Otherwise three letters will do, unless the item is a trait as it stands.
fn split_set<'t>(
    item: &'t str,
    character: Member<'_>,
    book: &Rulebook,
) -> ParseResult<(Option<What>, &'t str)> {
    let (name, _) = trailing_die(item)?;
    if book.is_prime() && (book.listed(name).is_some() || character.sheet.find(name).is_some()) {
        return Ok((None, item));
    }
    let all = additions(book);
    let mut words: Vec<(String, usize)> = Vec::new();
    for (place, (word, what)) in all.iter().enumerate() {
        let plural = if let What::Trait(set) = what {
            book.is_prime().then(|| set.to_string())
        } else {
            None
        };
        words.extend(plural.into_iter().chain([word.clone()]).map(|words| (words, place)));
    }
    words.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
    let (typed, rest) = first_word(item);
    let typed = fold(typed).replace("speciality", "specialty");
    for (words, place) in &words {
        let after = words.split(' ').try_fold(item, |rest, word| after_word(rest, word));
        if let Some(rest) = after.filter(|_| words.contains(' ')) {
            return Ok((Some(all[*place].1.clone()), rest));
        }
    }
    let named = |fits: &dyn Fn(&str) -> bool| {
        let mut places: Vec<usize> =
            words.iter().filter(|it| fits(&fold(first_word(&it.0).0))).map(|it| it.1).collect();
        places.sort_unstable();
        places.dedup();
        places
    };
    let exact = words.iter().find(|(words, _)| fold(words) == typed);
    let mut places = exact.map_or_else(|| named(&|word| word == typed), |(_, place)| vec![*place]);
    if places.is_empty() && book.is_prime() && typed.chars().count() >= 3 {
        places = named(&|word| word.starts_with(&typed));
    }
    match places[..] {
        [] => Ok((None, item)),
        [place] => {
            let kinds = [(first_word(item).0, ())];
            let (said, _) = split_kind(item, &kinds)?;
            Ok(said.map_or((None, item), |()| (Some(all[place].1.clone()), rest)))
        }
        _ => {
            let sets: Vec<&str> = places.iter().map(|&place| &*all[place].0).collect();
            Err(ParseError(format!(
                "\"{}\" could be {}; say which",
                excerpt(&typed),
                sets.join(" or ")
            )))
        }
    }
}

fn read_addition(item: &str, character: Member<'_>, book: &Rulebook) -> ParseResult<Addition> {
    if !book.is_prime() && split_kind(item, &[("item", ())])?.0.is_some() {
        return Err(ParseError(
            "Gear is a `signature` or an `asset` in this game; say which".into(),
        ));
    }
    let (what, item) = split_set(item, character, book)?;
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
    let set = match (what, die) {
        (None, Some(die)) if is_own => return Ok(Addition::OwnDie(die)),
        (Some(What::Trait(set)), _) => Some(set),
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
    let set_now = set.as_ref().or(character.sheet.find(&name).map(|it| &it.set));
    if !skills.is_empty()
        && !set_now.and_then(|set| book.set(set)).is_some_and(|set| set.with_skills)
    {
        if book.is_prime() {
            return Err(ParseError(
                "That takes nothing in brackets; quote a name that has them".into(),
            ));
        }
        return Err(ParseError(
            "Only a specialty or a distinction names skills in brackets: `specialty Rifles (Shoot)`"
                .into(),
        ));
    }
    Ok(Addition::Trait { set, name, die, skills })
}
