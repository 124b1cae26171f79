//! The commands that only Prime has: effects, contests, stress and named pools.

use super::{
    parts::{any_complication, name_before_die},
    pool,
    rolls::{self, real, rollers},
};
use crate::{
    campaign::view::View,
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, people_or_gm, secret, side},
        argument::{Place, Scope, find_offer},
        parser::{self, Parser, new_name, unrated_name},
    },
    games::cortex::{Action, Aim, DiceInput, DieSource, NamedPool, Pool, PoolChange},
    table::{self, Die, Id, Mark, MoveKind, Name, Who, excerpt},
};

pub fn effect() -> Command<(Arg<Who>, Arg<Vec<Die>>)> {
    let sizes = Arg::typed("DIE[, DIE]", Place::Rest, Typing::Line, sizes);
    let help = "keep a die of that size for the effect; a second costs a point";
    Command::new("effect", help, (side(rollers), sizes), |(who, sizes)| Action::Effect(who, sizes))
        .makes(MoveKind::Effect)
}

type Answer = (Arg<Who>, Arg<Pool>, Arg<Option<DiceInput>>);

pub fn answer() -> Command<Answer> {
    let args = (side(behind).reading(pool::read_roller).usage("[WHO]"), rolls::dice(), real());
    Command::new(
        "answer",
        "roll again in a contest, to beat the standing total",
        args,
        |(_, pool, real)| {
            let turn_round = Action::Answer(pool.who).into();
            table::Action::All(vec![
                turn_round,
                Action::Raise(pool, real.unwrap_or(DiceInput::Program)).into(),
            ])
        },
    )
    .makes(MoveKind::Answer)
    .of_dice()
}

pub fn give_in() -> Command<(Arg<Who>,)> {
    Command::new("yield", "give in, and lose a contest with no harm", (side(behind),), |(who,)| {
        Action::Yield(who)
    })
    .makes(MoveKind::Yield)
}

pub fn inflict() -> Command<(Arg<Id>, Arg<Name>)> {
    let help = "give the loser the effect, as stress or a complication";
    Command::new("inflict", help, (anyone(), any_complication().usage("NAME")), |(bearer, name)| {
        Action::Aim(Aim::Harm { bearer, name })
    })
    .makes(MoveKind::Inflict)
}

pub fn create() -> Command<(Arg<Id>, Arg<Name>)> {
    let args = (anyone(), Arg::typed("name", Place::Rest, Typing::Name, unrated_name));
    Command::new("create", "make the effect an asset for the scene", args, |(who, name)| {
        Action::Aim(Aim::Asset { who, name })
    })
    .makes(MoveKind::Create)
}

/// A pool, and the die of it that is to go.
type Worn = (Mark, Option<Die>);

pub fn wear() -> Command<(Arg<Worn>,)> {
    let read = |line: &mut Parser<'_>| {
        let typed = line.something()?;
        let (name, die) = parser::split_once(typed, ':').unwrap_or((typed, ""));
        let die = Some(die.trim()).filter(|it| !it.is_empty());
        let die = die.map(|it| parser::parse_die(it)?.ok_or_else(|| parser::no_such_die(it)));
        Ok((find_offer(name, "pool", pools(line.view))?.mark(), die.transpose()?))
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        Form::choose("pool", pools(view)).map(view, |pool| (pool.mark(), None))
    };
    let args = (Arg::new("POOL[: DIE]", Place::Rest, read, ask),);
    Command::new("wear", "spend the effect on a pool", args, |((pool, die),)| {
        Action::Aim(Aim::Wear { pool, die })
    })
    .makes(MoveKind::Wear)
}

/// What the GM buys a player's hitches for.
#[derive(Clone)]
pub enum Purchase {
    Harm(Name),
    Pool(Id),
}

pub fn hitch() -> Command<(Arg<Id>, Arg<Purchase>)> {
    let read = |line: &mut Parser<'_>| {
        let name = unrated_name(line.something()?)?;
        let pool = line.view.position().table.pools.iter().find(|pool| pool.name.is(&name));
        let pool = pool.filter(|_| line.view.rulebook().track(&name).is_none());
        Ok(pool.map_or(Purchase::Harm(name), |pool| Purchase::Pool(pool.id)))
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        let pools = pools(view).into_iter().map(|offer| offer.map(|pool| Purchase::Pool(pool.id)));
        Form::typed("harm or pool", Typing::Line, pools, |typed, _| {
            unrated_name(typed).map(Purchase::Harm)
        })
    };
    let help = "buy a player's hitches for stress, a complication or a pool";
    Command::new(
        "jinx",
        help,
        (anyone(), Arg::new("NAME", Place::Rest, read, ask)),
        |(who, purchase)| match purchase {
            Purchase::Harm(complication) => Action::Jinx { bearer: who, complication },
            Purchase::Pool(pool) => Action::Feed { roller: who, pool },
        },
    )
    .alias("hitch")
    .makes(MoveKind::Jinx)
}

type Stress = (Arg<Id>, Arg<Name>, Arg<Option<Die>>);

pub fn stress() -> Command<Stress> {
    let tracks =
        |view: &View| view.rulebook().stress.iter().map(|it| Offer::new(it, it.clone())).collect();
    let track =
        Arg::listed("track", Place::Rest, move |scope| tracks(scope.view)).reading(move |line| {
            let typed = name_before_die(line)?;
            // The rules say which tracks there are.
            Ok(find_offer(&typed, "track", tracks(line.view)).unwrap_or(typed))
        });
    let size =
        args::die(Place::Suffix, |_| Die::ALL[1..].into()).optional("the usual: d6, or a step up");
    Command::new("stress", "give stress", (anyone(), track, size), |(who, track, die)| {
        Action::Stress { who, track, die: die.unwrap_or(Die::D6) }
    })
}

pub fn rest() -> Command<(Arg<Option<Id>>,)> {
    let who = anyone().optional("every player's character");
    Command::new("rest", "step each track of stress down", (who,), |(who,)| Action::Rest(who))
}

type NamedChange = (Name, PoolChange);

pub fn named_pool() -> Command<(Arg<NamedChange>, Arg<bool>)> {
    let read = |line: &mut Parser<'_>| {
        let typed = line.something()?;
        let (name, dice) =
            typed.rsplit_once(':').ok_or_else(|| line.usage("Give it a name and its dice"))?;
        let change = read_change(dice)?;
        // Only a whole name sets a pool that is there, as any other makes a new one.
        let name = match change {
            PoolChange::To(_) => new_name(name)?,
            PoolChange::By { .. } => find_offer(name, "pool", pools(line.view))?.name,
        };
        Ok((name, change))
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        let names = pools(view).into_iter().map(|offer| offer.map(|pool| pool.name));
        Form::typed("name", Typing::Line, names, |typed, _| unrated_name(typed))
            .and_then(view, |name, view| {
                ask_change().map(view, move |change| (name.clone(), change))
            })
    };
    let args = (Arg::new("NAME: DICE", Place::Rest, read, ask), secret());
    let help = "make a pool or set its dice; `+d8` and `-d6` change it";
    Command::new("pool", help, args, |((name, change), secret)| Action::Pool {
        name,
        change,
        secret,
    })
}

pub fn ask_change() -> Form<PoolChange> {
    Form::typed("dice", Typing::Line, [], |typed, _| read_change(typed))
        .prompted(|prompt| prompt.example = Some("d8 d8 d6   or   +d8 -d6".into()))
}

/// `d8 d8 d6`, or `+d8 -d6`.
fn read_change(typed: &str) -> ParseResult<PoolChange> {
    let typed = typed.trim().replace(['−', '–'], "-");
    if !typed.starts_with(['+', '-']) {
        return sizes(&typed).map(PoolChange::To);
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    let signs = typed.matches(['+', '-']);
    for (sign, dice) in signs.zip(typed.split(['+', '-']).skip(1)) {
        if sign == "+" { &mut added } else { &mut removed }.extend(sizes(dice)?);
    }
    Ok(PoolChange::By { added, removed })
}

pub(super) fn sizes(typed: &str) -> ParseResult<Vec<Die>> {
    let advice = || {
        ParseError(format!("\"{}\" is not dice; type sizes such as d8 d6", excerpt(typed.trim())))
    };
    let items = pool::bare_dice(typed.replace(',', " ").trim())?.ok_or_else(advice)?;
    let size = |source| if let DieSource::Bare(die) = source { Some(die) } else { None };
    Ok(items.into_iter().filter_map(|item| size(item.source)).collect())
}

fn pools(view: &View) -> Vec<Offer<NamedPool>> {
    let offer = |pool: &NamedPool| {
        Offer::new(&pool.name, pool.clone())
            .detail(view.tracker(pool.id).map(|it| it.reading()).unwrap_or_default())
    };
    view.position().table.pools.iter().map(offer).collect()
}

fn behind(view: &View) -> Vec<Offer<Who>> {
    let may_yield = |who| {
        view.controls.moves.iter().any(|it| (it.kind, it.who) == (MoveKind::Yield, Some(who)))
    };
    people_or_gm(view, |_| true)
        .into_iter()
        .map(|it| {
            let fits = may_yield(it.value);
            it.only_if(fits)
        })
        .collect()
}
