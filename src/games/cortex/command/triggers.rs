//! Commands for writing and using triggers.

use std::sync::Arc;

use super::{
    answers::read_answers,
    parts::{is_trigger, key_of, member},
    pool::{find_trait, find_trigger},
    rolls::real,
};
use crate::{
    campaign::view::View,
    command::{
        Answer, Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone},
        argument::{Place, Scope, find_offer},
        in_words,
        parser::{self, Parser, bracketed, first_word, keyword, new_name, number, trailing_die},
    },
    games::{
        GameAction,
        cortex::{
            self, Action, Definition, DiceInput, DieChange, Duration, Inquiry, Operation, Reroll,
            SheetKey, Size, Trigger, TriggerUse, view::trigger_sentence,
        },
    },
    table::{self, Character, Die, Id, MoveKind, Name, Text, excerpt, form},
};

/// A trigger with its answers, and the faces of whatever it rolls again.
pub type Firing = (TriggerUse, DiceInput);

type TriggerCommand = Command<(Arg<Id>, Arg<Name>, Arg<Firing>, Arg<Option<DiceInput>>)>;

pub fn trigger() -> TriggerCommand {
    let name = Arg::listed("trigger", Place::Item, usable)
        .reading(|line| {
            Ok(find_trigger(line.item().unwrap_or_default(), line.view, line.owner()?)?
                .1
                .name
                .clone())
        })
        .telling(|name, it| it.part = Some(name.clone()));
    let read = |line: &mut Parser<'_>| {
        let usage = named(line.scope()).ok_or_else(|| line.usage("Name a trigger"))?;
        let usage = read_answers(usage, line.items(), line)?;
        let rerolls = Inquiry::ahead(line.view.position(), &usage)
            .is_ok_and(|it| it.way(&usage.answers).ok().is_none_or(|way| way.reroll().is_some()));
        if line.dice.is_some() && !rerolls {
            let name = usage.name;
            return Err(ParseError(format!(
                "{name} asks for no such choice as faces; leave out the `=`"
            )));
        }
        Ok((usage, DiceInput::Program))
    };
    let ask = |scope: Scope<'_>| {
        named(scope).map_or(Form::Lacks("trigger".into()), |it| ask_answers(scope.view, &it))
    };
    let answers = Arg::new("[, ANSWER, …]", Place::Suffix, read, ask);
    let args = (anyone(), name, answers, real().asked_if(None, |_| false));
    Command::new("trigger", "use a trigger", args, |(_, _, (usage, asked), typed)| {
        Action::Trigger(usage, typed.unwrap_or(asked))
    })
}

/// Asks whatever a trigger leaves open: as a move of the open roll if it is one.
pub fn ask_answers(view: &View, usage: &TriggerUse) -> Form<Firing> {
    let moves = view.controls.moves.iter();
    let mut theirs =
        moves.filter(|it| (it.kind, it.who) == (MoveKind::Trigger, Some(Some(usage.who))));
    let of_roll = theirs.find_map(|triggers| {
        let place = triggers.parts().iter().position(|it| it.name == usage.name)?;
        let form::Form::Ask(which) = triggers.form() else { return None };
        Some(firing(view, which.answer(&(), Answer::Choice(place))))
    });
    of_roll.unwrap_or_else(|| ask_ahead(view, usage))
}

/// The same, for dice that have yet to be rolled.
pub fn ask_ahead(view: &View, usage: &TriggerUse) -> Form<Firing> {
    match Inquiry::ahead(view.position(), usage).ok().filter(Inquiry::is_usable) {
        Some(inquiry) => firing(view, Arc::new(inquiry).form()),
        None => Form::Refused(format!(
            "{} has nothing to act on now, or has had its one use",
            usage.name
        )),
    }
}

pub fn end_trigger() -> Command<(Arg<Id>, Arg<Name>)> {
    let all = |scope: Scope<'_>| {
        let all = scope.subject().into_iter().flat_map(|it| cortex::triggers(it, &scope.view.cast));
        all.map(|(_, it)| Offer::new(&it.name, it.name.clone())).collect()
    };
    let name = Arg::listed("trigger", Place::Rest, all).reading(|line| {
        Ok(find_trigger(line.something()?, line.view, line.owner()?)?.1.name.clone())
    });
    let help = "end a trigger's effect early";
    Command::new("end", help, (anyone(), name), |(who, name)| {
        Action::Erase(who, SheetKey::EffectsOf(name))
    })
}

pub fn interpret() -> args::Describing {
    let trigger = args::part("trigger", Place::Item, |_, line| {
        matches!(key_of(line)?, SheetKey::Trigger(_)).then_some(true)
    });
    let words = args::text("what it does", Typing::Line).optional("what its own words say");
    let help = "read a trigger from its own words, or from yours";
    Command::new("interpret", help, (anyone(), trigger, words), |(who, trigger, words)| {
        Action::Interpret { who, trigger, words }
    })
}

pub fn define() -> Command<(Arg<Id>, Arg<Trigger>)> {
    let read = |line: &mut Parser<'_>| {
        let owner = line.owner()?;
        read_trigger(line.something()?, line.view, owner)
    };
    let ask = |scope: Scope<'_>| {
        scope.context.subject.map_or(Form::Lacks("character".into()), ask_trigger)
    };
    let args = (anyone(), Arg::new("NAME ([TAGS])[ TEXT]", Place::Rest, read, ask));
    Command::new("define", "write a trigger, in words or with tags", args, |(who, trigger)| {
        Action::Define(who, trigger)
    })
}

pub fn lock() -> Command<(Arg<Id>, Arg<Name>)> {
    let args = (anyone(), args::part("trigger", Place::Rest, |_, line| is_trigger(line, false)));
    Command::new("lock", "lock a trigger", args, |(who, trigger)| Action::Lock {
        who,
        trigger,
        locked: true,
    })
}

pub fn unlock() -> Command<(Arg<Id>, Arg<Name>)> {
    let args = (anyone(), args::part("trigger", Place::Rest, |_, line| is_trigger(line, true)));
    Command::new("unlock", "unlock a trigger for nothing", args, |(who, trigger)| Action::Lock {
        who,
        trigger,
        locked: false,
    })
}

/// What a trigger can belong to.
pub fn holders(view: &View, owner: &Character) -> Vec<Offer<Name>> {
    let book = view.rulebook();
    args::parts(owner, |owner, line| {
        let SheetKey::Trait(name) = key_of(line)? else { return None };
        let set = book.set(&owner.cortex().ok()?.sheet.find(name)?.set);
        (book.is_prime() || set.is_none_or(|set| set.hinder || set.free)).then_some(true)
    })
}

/// The subject's own triggers, and their ship's.
fn usable(scope: Scope<'_>) -> Vec<Offer<Name>> {
    let view = scope.view;
    let all = scope.subject().into_iter().flat_map(|user| cortex::triggers(user, &view.cast));
    let offer = |(_, trigger): (Id, &Trigger)| {
        let usage = scope.context.subject.map(|who| TriggerUse::new(who, trigger.name.clone()));
        let is_usable = usage.is_some_and(|it| !matches!(ask_answers(view, &it), Form::Refused(_)));
        Offer::new(&trigger.name, trigger.name.clone())
            .detail(trigger_sentence(trigger))
            .only_if(is_usable)
    };
    all.map(offer).collect()
}

/// The trigger that has been named.
fn named(Scope { context, .. }: Scope<'_>) -> Option<TriggerUse> {
    Some(TriggerUse::new(context.subject?, context.part.clone()?))
}

fn firing(view: &View, form: form::Form<table::Action>) -> Form<Firing> {
    in_words(form, view).and_then(view, |action, _| match action {
        table::Action::Game(GameAction::Cortex(Action::Trigger(usage, real))) => {
            Form::Done((usage, real))
        }
        _ => Form::Lacks("trigger".into()),
    })
}

/// It may be pasted whole, as it is printed.
pub fn ask_trigger(who: Id) -> Form<Trigger> {
    Form::typed("Name: its words", Typing::Line, [], move |typed, view| {
        let gone = || ParseError("That character is no longer there".into());
        read_trigger(typed, view, view.cast.get(who).ok_or_else(gone)?)
    })
}

/// `NAME (TAG, …) TEXT`, or `NAME: TEXT`.
fn read_trigger(body: &str, view: &View, owner: &Character) -> ParseResult<Trigger> {
    let (name, tags, text) = match parser::split_once(body, ':')
        .filter(|(name, _)| parser::split_once(name, '(').is_none())
    {
        Some((name, text)) => (name, None, text),
        None => bracketed(body)?,
    };
    let text = Some(text.trim_start_matches(':').trim()).filter(|text| !text.is_empty());
    let mut definition = Definition::new(new_name(name)?, text.map(Text::new).transpose()?);
    let name_in = |naming, typed: &str| match naming {
        Naming::Holder => {
            let what = format!("distinction or signature asset of {}'s", owner.name());
            find_offer(typed, &what, holders(view, owner))
        }
        Naming::Trait => find_trait(typed, view, owner),
        Naming::New => new_name(typed),
    };
    tags.into_iter().flatten().try_for_each(|tag| read_tag(tag, &mut definition, name_in))?;
    if definition.is_as_written && definition.text.is_none() {
        let advice = "`as written` needs the trigger's words; put them after the bracket";
        return Err(ParseError(advice.into()));
    }
    Ok(definition.read(member(owner)?.sheet, view.rulebook()))
}

/// What a name in a tag stands for.
#[derive(Clone, Copy)]
pub enum Naming {
    Holder,
    Trait,
    New,
}

/// One tag, as `define` and a sheet both write it.
pub fn read_tag(
    tag: &str,
    definition: &mut Definition,
    name: impl Fn(Naming, &str) -> ParseResult<Name>,
) -> ParseResult<()> {
    let (word, rest) = first_word(tag);
    let change = |change| name(Naming::Trait, rest).map(|it| Operation::change(it, change));
    let tags = &mut definition.tags;
    match (word.to_lowercase().as_str(), rest.to_lowercase().as_str()) {
        ("as", "written") => definition.is_as_written = true,
        ("on", _) => definition.on = Some(name(Naming::Holder, rest)?),
        ("locked", "") => definition.locked = true,
        ("lasts", _) => {
            let spans = Duration::ALL.map(|it| (it.words(), it));
            definition.lasts = Some(keyword(rest, "span", &spans)?);
        }
        ("cost", _) => tags.push(Operation::Spend(number::<u8>(rest, "a cost")?.into())),
        ("take", _) => tags.push(Operation::take(&name(Naming::New, rest)?)),
        ("up", _) => tags.push(change(DieChange::Up)?),
        ("back" | "weaken", _) => tags.push(change(DieChange::Back)?),
        ("double", _) => tags.push(change(DieChange::Double)?),
        ("reroll", "die") => tags.push(Operation::Reroll(Reroll::Die)),
        ("reroll", "pool") => tags.push(Operation::Reroll(Reroll::Pool)),
        ("gain", "point") => tags.push(Operation::Gain(1)),
        ("hero", die) => {
            let die = parser::parse_die(die)?.ok_or_else(|| parser::no_such_die(die))?;
            tags.push(Operation::Hero(Size::Die(die)));
        }
        ("asset", _) => {
            let (asset, die) = trailing_die(rest)?;
            tags.push(Operation::asset(name(Naming::New, asset)?, die.unwrap_or(Die::D6)));
        }
        ("ease", "") => tags.push(Operation::EASE),
        _ => {
            let tags = "as written, on, cost, take, weaken, up, back, double, reroll die, \
                reroll pool, gain point, hero, asset, ease, lasts, locked";
            return Err(ParseError(format!("\"{}\" is no tag; they are {tags}", excerpt(tag))));
        }
    }
    Ok(())
}
