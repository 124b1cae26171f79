//! Commands for making a roll, spending on it and correcting it.

use super::{
    parts::{any_complication, dice_of, own_complication},
    pool,
};
use crate::{
    campaign::view::{View, sheet},
    command::{
        Arg, Command, Form, Offer, ParseError, Typing,
        args::{self, anyone, face, faces, people_or_gm, player_character, rolled_die, side},
        argument::{Place, Scope, find_offer},
        parser::{self, Parser, keyword},
    },
    games::cortex::{Action, DiceInput, DieSource, Pool, PoolItem},
    table::{Character, Die, Faces, Id, MoveKind, Name, TimedAction, Who, limits},
};

type RollCommand = Command<(Arg<Who>, Arg<Pool>, Arg<Option<DiceInput>>)>;

pub fn set() -> RollCommand {
    roll("set", "set the stakes", Action::Set)
}

pub fn raise() -> RollCommand {
    roll("raise", "raise the stakes", Action::Raise)
}

pub fn restake() -> Command<()> {
    Command::new("restake", "set the last roll's stakes again, for someone else", (), |()| {
        Action::Restake
    })
}

/// With `None`, it ends.
pub fn timed() -> Command<(Arg<Option<TimedAction>>,)> {
    let beats = |typed: &str| match typed.trim() {
        "0" => Ok(0),
        typed => parser::count(typed.trim_end_matches("beats"), "the beats", limits::BEATS),
    };
    let read = move |line: &mut Parser<'_>| match line.rest.rsplit_once(':') {
        None if line.take().eq_ignore_ascii_case("end") => Ok(None),
        None => Err(line.usage("Give it a name and its beats, or say `end`")),
        Some((name, count)) => {
            line.take();
            Ok(Some(TimedAction { name: parser::new_name(name)?, beats: beats(count)? }))
        }
    };
    let ask = move |Scope { view, .. }: Scope<'_>| {
        let name = Form::typed("what has to be done in time", Typing::Name, [], |typed, _| {
            parser::new_name(typed)
        });
        name.and_then(view, move |name, view| {
            Form::typed("beats", Typing::Line, [], move |typed, _| beats(typed))
                .map(view, move |beats| Some(TimedAction { name: name.clone(), beats }))
        })
    };
    let help = "start a timed action, or set its beats; `timed end` ends it";
    Command::new("timed", help, (Arg::new("NAME: BEATS", Place::Rest, read, ask),), |(timed,)| {
        timed.map_or(Action::EndTimed, Action::Timed)
    })
}

pub fn stall() -> Command<()> {
    Command::new("stall", "make the open roll one to buy time", (), |()| Action::Stall)
        .makes(MoveKind::Stall)
}

pub fn high() -> Command<(Arg<Option<Who>>,)> {
    let who = side(able).optional("both sides");
    Command::new("high", "make the open roll high stakes, for one side or both", (who,), |(who,)| {
        Action::High(who)
    })
    .makes(MoveKind::High)
}

pub fn low() -> Command<()> {
    Command::new("low", "make the open roll high stakes for nobody", (), |()| Action::Low)
        .makes(MoveKind::Low)
}

pub fn keep() -> Command<(Arg<Who>, Arg<Faces>)> {
    Command::new(
        "keep",
        "spend a point to keep one more die",
        (side(rollers), face()),
        |(who, face)| Action::Keep(who, face),
    )
    .makes(MoveKind::Keep)
}

pub fn hero() -> Command<(Arg<Who>, Arg<Die>, Arg<Faces>)> {
    let banked = |scope: Scope<'_>| {
        scope
            .subject()
            .iter()
            .filter_map(|it| it.cortex().ok())
            .flat_map(|it| it.standing.hero_dice.clone())
            .collect()
    };
    let args = (side(rollers), args::die(Place::Rest, banked), face());
    Command::new("hero", "spend a point to roll a hero die", args, |(who, die, face)| {
        Action::Hero(who, die, face)
    })
    .makes(MoveKind::Hero)
}

pub fn jinx() -> Command<(Arg<Id>, Arg<Name>)> {
    Command::new(
        "jinx",
        "buy a crew member's jinxes for a complication",
        (anyone(), any_complication()),
        |(bearer, complication)| Action::Jinx { bearer, complication },
    )
    .makes(MoveKind::Jinx)
}

/// A complication, with whoever has it.
type Ailment = (Id, Name);

pub fn opportunity() -> Command<(Arg<Id>, Arg<Ailment>)> {
    let ailments = |bearer: &Character| -> Vec<Offer<Ailment>> {
        sheet::harms(bearer).map(|it| Offer::new(&it.name, (bearer.id, it.name.clone()))).collect()
    };
    let read = move |line: &mut Parser<'_>| {
        let (buyer, typed) = (line.owner()?, line.something()?);
        let of = |typed, bearer: &Character| {
            find_offer(typed, &format!("complication of {}'s", bearer.name()), ailments(bearer))
        };
        of(typed, buyer).or_else(|ParseError(why)| match parser::around(typed, "from").pop() {
            Some((what, whose)) => of(what, line.find_character(whose)?),
            None => {
                Err(ParseError(format!("{why}. For someone else's, add `from` and their name")))
            }
        })
    };
    let ask = move |scope: Scope<'_>| {
        Form::choose("complication", scope.subject().into_iter().flat_map(ailments))
    };
    Command::new(
        "opportunity",
        "buy one of the GM's 1s, to step a complication back",
        (player_character(), Arg::new("COMPLICATION[ from WHOSE]", Place::Rest, read, ask)),
        |(who, (bearer, complication))| Action::Opportunity { who, bearer, complication },
    )
    .alias("opp")
    .makes(MoveKind::Opportunity)
}

pub fn stay() -> Command<(Arg<Id>, Arg<Name>)> {
    Command::new(
        "stay",
        "stay in after losing at high stakes",
        (anyone(), any_complication()),
        |(bearer, complication)| Action::Stay { bearer, complication },
    )
    .makes(MoveKind::Stay)
}

pub fn fall() -> Command<(Arg<Id>,)> {
    Command::new(
        "fall",
        "pick the extra or ship that is Taken Out if its side is",
        (anyone(),),
        |(who,)| Action::Fall(who),
    )
    .makes(MoveKind::Fall)
}

/// The difficulty if one is named, and whether it is tried again.
type Attempt = (Option<Die>, bool);

type RecoverArgs = (Arg<Id>, Arg<Name>, Arg<Attempt>, Arg<Option<DiceInput>>);

pub fn recover() -> Command<RecoverArgs> {
    let read = |line: &mut Parser<'_>| {
        let named: Vec<_> =
            line.view.rulebook().difficulties().map(|(name, die)| (&**name, die)).collect();
        let (mut difficulty, mut again) = (None, false);
        for item in line.items() {
            match parser::parse_die(item)? {
                _ if item.eq_ignore_ascii_case("again") => again = true,
                _ if difficulty.is_some() => return Err(line.usage("Name one difficulty")),
                Some(die) => difficulty = Some(die),
                None => difficulty = Some(keyword(item, "difficulty", &named)?),
            }
        }
        Ok((difficulty, again))
    };
    let ask = |scope: Scope<'_>| {
        Form::choose(
            "difficulty",
            scope
                .view
                .rulebook()
                .difficulties()
                .map(|(name, die)| Offer::new(name, (Some(die), false)).detail(die)),
        )
    };
    let attempt = Arg::new("[, DIFFICULTY][, again]", Place::Suffix, read, ask);
    let args = (anyone(), own_complication(Place::Item), attempt, real());
    Command::new(
        "recover",
        "set the stakes for a recovery",
        args,
        |(who, complication, (difficulty, again), real)| Action::Recover {
            who,
            complication,
            difficulty,
            again,
            real: real.unwrap_or(DiceInput::Program),
        },
    )
}

pub fn amend() -> Command<(Arg<Who>, Arg<Pool>, Arg<Faces>)> {
    let dice = dice().reading(|line| match pool::read_pool(line)? {
        pool if pool.triggers.is_empty() => Ok(pool),
        _ => Err(ParseError("The dice are down; use the trigger with `trigger`".into())),
    });
    let args = (side(rollers).reading(pool::read_roller), dice, faces());
    Command::new("amend", "add a forgotten die to the open roll", args, |(_, pool, faces)| {
        Action::AddDice(pool, faces)
    })
    .of_dice()
}

pub fn drop_die() -> Command<(Arg<Who>, Arg<usize>)> {
    Command::new(
        "drop",
        "drop a die from the open roll",
        (side(rollers), rolled_die(Place::Rest, dice_of)),
        |(who, place)| Action::DropDie(who, place),
    )
}

type RetypeArgs = (Arg<Who>, Arg<Option<usize>>, Arg<Option<DiceInput>>);

pub fn retype() -> Command<RetypeArgs> {
    let args = (side(rollers), rolled_die(Place::Rest, dice_of).optional("all the dice"), real());
    Command::new(
        "retype",
        "give new faces for one die or all, or roll them again",
        args,
        |(who, place, real)| Action::Retype(who, place, real.unwrap_or(DiceInput::Program)),
    )
}

pub fn highest() -> Command<(Arg<Who>, Arg<Die>)> {
    let args = (side(rollers), args::die(Place::Rest, |_| Die::ALL.into()));
    Command::new("highest", "say which die rolled highest in a called total", args, |(who, die)| {
        Action::Highest(who, die)
    })
}

pub(super) fn real() -> Arg<Option<DiceInput>> {
    Arg::typed("faces", Place::Dice, Typing::Line, pool::parse_real).optional("the program rolls")
}

pub(super) fn roll(
    verb: &'static str,
    help: &'static str,
    action: fn(Pool, DiceInput) -> Action,
) -> RollCommand {
    let args = (side(able).reading(pool::read_roller).usage("[WHO]"), dice(), real());
    Command::new(verb, help, args, move |(_, pool, real)| {
        action(pool, real.unwrap_or(DiceInput::Program))
    })
    .makes(MoveKind::Raise)
    .of_dice()
}

pub(super) fn dice() -> Arg<Pool> {
    Arg::new("POOL", Place::Rest, pool::read_pool, |scope| {
        let (view, who) = (scope.view, scope.context.subject);
        let named = pool::offers(view, scope.subject().ok()).into_iter();
        let bare = Die::ALL.map(|die| (die.to_string(), DieSource::Bare(die)));
        let offers = named.chain(bare).map(|(name, source)| {
            let item = PoolItem::from(source);
            let dice = Pool { who, ..Pool::default() }.dice_of(&item, view.position());
            let die =
                dice.ok().and_then(|dice| Some(dice.first()?.die.word())).filter(|it| *it != name);
            Offer::new(name, item).detail(die.unwrap_or_default())
        });
        Form::choose("dice", offers).many().map(view, move |picks| Pool {
            who,
            picks,
            triggers: Vec::new(),
        })
    })
}

fn able(view: &View) -> Vec<Offer<Who>> {
    people_or_gm(view, |it| it.is_active())
}

pub(super) fn rollers(view: &View) -> Vec<Offer<Who>> {
    let rolled =
        |who: Who| view.roll.iter().flat_map(|roll| &roll.sides).any(|side| side.who == who);
    people_or_gm(view, |it| rolled(Some(it.id))).into_iter().filter(|it| rolled(it.value)).collect()
}
