//! Commands for plain dice, roll tables, clocks, rulings, house rules and undo.

use super::{
    Arg, Command, Form, Listing, Offer, ParseError, ParseResult, Request, Typing,
    args::{self, face, faces, name, secret, text},
    argument::{Place, Scope, find_offer},
    names::try_find,
    parser::{self, Parser, new_name, number},
    things::{any_thing, thing},
};
use crate::{
    campaign::view::{View, capital},
    table::{
        Action, Faces, HouseRule, Id, Name, Review, Text, TrackerKind, limits,
        tables::{self, NewTable, TableDice},
    },
};

/// The dice that tables own or can fake. Any other number of sides is more likely a slip.
const PLAIN_DICE: [u16; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

type RollArgs = (Arg<(Vec<u16>, i32)>, Arg<Faces>, Arg<bool>);

pub fn roll() -> Command<RollArgs> {
    let args = (Arg::typed("dice", Place::Rest, Typing::Line, plain_dice), faces(), secret());
    Command::new(
        "roll",
        "roll plain dice, such as 2d6+1, d20 or d%",
        args,
        |((sides, bonus), faces, secret)| Action::Roll { sides, bonus, faces, secret },
    )
}

pub fn unpack() -> Command<(Arg<Name>,)> {
    let pack = Arg::listed("pack", Place::Rest, |scope| {
        scope.view.controls.packs.iter().map(|it| Offer::new(&it.name, it.name.clone())).collect()
    });
    Command::new("unpack", "stop using a pack", (pack,), |(name,)| Action::DropPack(name)).gm_only()
}

type LuckArgs = (Arg<Option<Name>>, Arg<Faces>, Arg<bool>);

pub fn luck() -> Command<LuckArgs> {
    let about = Arg::typed("what is tested", Place::Rest, Typing::Line, |typed| {
        if typed.trim().parse::<u16>().is_ok() {
            return Err(ParseError(String::from(
                "A real die's face goes after =, as in `luck = 4`",
            )));
        }
        new_name(typed)
    });
    let args = (about.usage("WHAT").optional("nothing in particular"), face(), secret());
    Command::new("luck", "roll for luck", args, |(about, faces, secret)| Action::Luck {
        about,
        faces,
        secret,
    })
}

pub fn draw() -> Command<(Arg<Name>, Arg<Faces>, Arg<bool>)> {
    let all = |scope: Scope<'_>| table_names(scope.view).concat();
    let table = Arg::listed("table", Place::Rest, all).reading(|line| {
        let (typed, [usual, packed]) = (line.something()?, table_names(line.view));
        // A pack's table must not make the start of another's name mean two things.
        if let Some(whole) = packed.iter().find(|it| it.value.is(&parser::unquote(typed))) {
            return Ok(whole.value.clone());
        }
        let named = usual.iter().map(|it| (it.choice.label.clone(), it.value.clone()));
        try_find(typed, named.collect())?
            .map_or_else(|| find_offer(typed, "roll table", [usual, packed].concat()), Ok)
    });
    Command::new("draw", "roll on a table", (table, faces(), secret()), |(table, faces, secret)| {
        Action::Draw { table, faces, secret }
    })
}

pub fn table() -> Command<(Arg<Name>, Arg<NewTable>)> {
    let name = Arg::typed("name", Place::Subject, Typing::Name, new_name)
        .telling(|name, it| it.part = Some(name.clone()));
    let read = |line: &mut Parser<'_>| new_table(line.context.part.clone(), line.something()?);
    let ask = |scope: Scope<'_>| {
        let name = scope.context.part.clone();
        Form::typed("results", Typing::Text, [], move |typed, _| new_table(name.clone(), typed))
    };
    Command::new(
        "table",
        "write a roll table: results between commas; ranges (1-3) and NAME (2d6) optional",
        (name, Arg::new("RESULTS", Place::Rest, read, ask)),
        |(_, table)| Action::Tables(vec![table]),
    )
    .gm_only()
}

pub fn clock() -> Command<(Arg<Name>, Arg<u16>, Arg<bool>)> {
    let name = Arg::typed("name", Place::Subject, Typing::Name, new_name).reading(|line| {
        let (name, segments) = line
            .take()
            .rsplit_once(':')
            .ok_or_else(|| line.usage("Say how many segments it has"))?;
        line.rest = segments;
        new_name(name)
    });
    let count = |typed: &str| parser::count(typed, "the segments", limits::SEGMENTS);
    let segments = Arg::suggested("segments", Place::Rest, Typing::Line, count, |_| {
        [4, 6, 8].map(|it| Offer::new(it, it)).into()
    });
    Command::new(
        "clock",
        "start a progress clock, or resize one",
        (name, segments, secret()),
        |(name, segments, secret)| Action::Clock { name, segments, secret },
    )
}

pub fn tick() -> Command<(Arg<Id>, Arg<Option<i32>>)> {
    let clocks = |view: &View| {
        let clocks = view.trackers_of(TrackerKind::Clock);
        clocks.map(|it| Offer::new(&it.name, it.id).detail(it.reading())).collect()
    };
    let by = Arg::typed("segments", Place::Rest, Typing::Line, |typed| number(typed, "the ticks"));
    let args =
        (thing("clock", Place::Subject, clocks).usage("NAME"), by.usage("N").optional("one"));
    Command::new("tick", "fill segments of a clock, or with -1 empty one", args, |(clock, by)| {
        Action::Tick(clock, by.unwrap_or(1))
    })
}

pub fn clear() -> Command<(Arg<Id>,)> {
    let args = (any_thing(Place::Rest),);
    Command::new(
        "clear",
        "remove a clock, counter, table, page, prepared scene or other part of the scene",
        args,
        |(id,)| Action::Clear(id),
    )
}

pub fn call() -> Command<(Arg<Id>, Arg<Name>)> {
    let args = (any_thing(Place::Subject), name("new name").usage("NEW"));
    Command::new(
        "call",
        "rename a clock, counter, table, page, prepared scene or other part of the scene",
        args,
        |(id, name)| Action::RenameThing(id, name),
    )
    .gm_only()
}

pub fn ruling() -> Command<(Arg<Text>,)> {
    Command::new("ruling", "note a tentative ruling", (text("text", Typing::Line),), |(text,)| {
        Action::Ruling(text)
    })
}

pub fn review() -> Command<(Arg<Id>, Arg<Review>)> {
    let rulings = |view: &View| {
        view.rulings
            .iter()
            .map(|it| Offer::new(&it.text, it.id).listing(Listing::Described))
            .collect()
    };
    let read = |typed: &str| {
        Ok(match Text::new(typed)? {
            word if word.eq_ignore_ascii_case("keep") => Review::Keep,
            word if word.eq_ignore_ascii_case("drop") => Review::Drop,
            text => Review::Reword(text),
        })
    };
    let verdict = Arg::suggested("new words", Place::Rest, Typing::Line, read, |_| {
        vec![Offer::new("keep", Review::Keep), Offer::new("drop", Review::Drop)]
    });
    let args = (thing("ruling", Place::Subject, rulings), verdict.usage("keep|drop|TEXT"));
    Command::new("review", "keep, drop or reword a ruling", args, |(ruling, review)| {
        Action::Review(ruling, review)
    })
}

pub fn rule() -> Command<(Arg<HouseRule>, Arg<bool>)> {
    let rules = |scope: Scope<'_>| {
        HouseRule::of(scope.view.rules)
            .iter()
            .map(|&it| Offer::new(it.name, it).detail(it.help))
            .collect()
    };
    let rule = args::word("house rule", Place::Subject, rules)
        .usage("NAME")
        .telling(|rule, it| it.house_rule = Some(*rule));
    let values = |scope: Scope<'_>| {
        scope
            .context
            .house_rule
            .iter()
            .flat_map(|rule| [false, true].map(|on| Offer::new(rule.value(on), on)))
            .collect()
    };
    let args = (rule, args::word("setting for it", Place::Rest, values).usage("VALUE"));
    Command::new("rule", "set a house rule", args, |(rule, on)| Action::HouseRule(rule, on))
}

pub fn undo() -> Command<()> {
    Command::new("undo", "take back the last action", (), |()| Request::Undo)
}

pub fn redo() -> Command<()> {
    Command::new("redo", "bring back what was undone", (), |()| Request::Redo)
}

/// The campaign's own tables and the shipped ones; then the packs' others.
fn table_names(view: &View) -> [Vec<Offer<Name>>; 2] {
    let mut usual: Vec<Name> = view.gm_only.tables.iter().map(|it| it.1.clone()).collect();
    let is_new = |usual: &[Name], name: &Name| !usual.iter().any(|it| it.is(name));
    let shipped = tables::shipped(view.rules).map(|(name, _)| name);
    usual.extend(shipped.filter(|it| is_new(&usual, it)).collect::<Vec<_>>());
    let packed = view.controls.packs.tables().into_iter().map(|it| it.name.clone());
    let packed = packed.filter(|it| is_new(&usual, it)).collect();
    [usual, packed].map(|names| names.into_iter().map(|it| Offer::new(&it, it.clone())).collect())
}

/// The dice's sides, and the number that is added to their sum.
fn plain_dice(typed: &str) -> ParseResult<(Vec<u16>, i32)> {
    let typed = typed.replace('%', "100").replace('−', "-");
    let (mut dice, mut bonus) = (typed.trim(), 0);
    while let Some(sign) = dice.rfind(['+', '-'])
        && let Ok(amount) = dice[sign..].replace(' ', "").parse::<i64>()
    {
        let sum = i32::try_from(amount).ok().and_then(|it| it.checked_add(bonus));
        bonus =
            sum.filter(|it| (-limits::COUNT..=limits::COUNT).contains(it)).ok_or_else(|| {
                ParseError(format!("A roll adds or takes away at most {}", limits::COUNT))
            })?;
        dice = &dice[..sign];
    }
    let sides = parser::parse_dice(dice)?
        .ok_or_else(|| ParseError("Name dice, such as 2d6 d20 or 2d6+1".into()))?;
    match sides.iter().find(|sides| !PLAIN_DICE.contains(sides)) {
        Some(odd) => Err(ParseError(format!(
            "There is no d{odd}; use d2, d3, d4, d6, d8, d10, d12, d20 or d100"
        ))),
        None => Ok((sides, bonus)),
    }
}

/// `heading` is the name, which may end in several dice. The results are one to a line or between
/// commas.
fn new_table(heading: Option<Name>, body: &str) -> ParseResult<NewTable> {
    let heading = heading.ok_or(crate::table::TextError::Empty)?;
    let bracket = heading.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let dice = bracket.and_then(|(name, dice)| Some((name, TableDice::parse(dice)?)));
    let (name, dice) = match dice.filter(|(_, dice)| !dice.is_one_die()) {
        Some((name, dice)) => (new_name(name)?, Some(dice)),
        None => (heading.clone(), None),
    };
    let results: Vec<&str> = if body.contains('\n') {
        body.lines().filter(|it| !it.trim().is_empty()).collect()
    } else {
        parser::items(body)
    };
    let rows = tables::read_rows(&results, dice, |it| Text::new(&parser::unquote(it)));
    Ok(NewTable { name, dice, rows: rows.map_err(|cause| ParseError(capital(&cause)))? })
}
