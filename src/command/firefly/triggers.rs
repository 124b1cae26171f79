//! Commands for writing and using triggers.

use super::{
    answers::read_answers,
    is_trigger, key_of, kind_of,
    pool::{find_trait, find_trigger},
    rolls::real,
};
use crate::{
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone},
        argument::{Place, Scope, find_offer},
        names::excerpt,
        next_form,
        parser::{self, Parser, bracketed, first_word, keyword, new_name, number, trailing_die},
    },
    rules::{
        self, Character, Die, Id, MoveKind, Name, Next, PartKind, Text,
        firefly::{
            self, Action, Cost, DiceInput, DieChange, Duration, Effect, Inquiry, SheetKey,
            TraitKind, Trigger, TriggerUse,
        },
    },
    view::{View, firefly::trigger_sentence},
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
        let rerolls = Inquiry::ahead(&line.view.cast, &usage)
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
    let mut moves = view.controls.moves.iter();
    let of_roll = moves.find_map(|it| match (it.kind, it.who.flatten(), &it.next) {
        (MoveKind::Trigger, Some(who), Next::Part(triggers)) if who == usage.who => {
            let picked = triggers.options.iter().find(|it| it.name == usage.name)?;
            Some(firing(view, triggers.fill(picked.clone()), it.side))
        }
        _ => None,
    });
    of_roll.unwrap_or_else(|| ask_ahead(view, usage))
}

/// The same, for dice that have yet to be rolled.
pub fn ask_ahead(view: &View, usage: &TriggerUse) -> Form<Firing> {
    match Inquiry::ahead(&view.cast, usage).ok().and_then(Inquiry::blanks) {
        Some(blanks) => firing(view, blanks, 0),
        None => Form::Refused(format!(
            "{} has nothing to act on now, or has had its one use",
            usage.name
        )),
    }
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
    let args = (anyone(), Arg::new("NAME ([TAGS])[ TEXT]", Place::Rest, read_trigger, ask_trigger));
    Command::new(
        "define",
        "write a trigger, `(as written)` or with its costs and effects as tags",
        args,
        |(who, trigger)| Action::Define(who, trigger),
    )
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
    args::parts(view, owner, |owner, line| {
        (kind_of(owner, line)? >= TraitKind::Distinction).then_some(true)
    })
}

/// The subject's own triggers, and their ship's.
fn usable(scope: Scope<'_>) -> Vec<Offer<Name>> {
    let (view, keys) = (scope.view, &scope.view.controls.hotkeys);
    let all = scope.subject().into_iter().flat_map(|user| firefly::triggers(user, &view.cast));
    let offer = |(owner, it): (Id, &Trigger)| {
        let usage = scope.context.subject.map(|who| TriggerUse::new(who, it.name.clone()));
        let is_usable = usage.is_some_and(|it| !matches!(ask_answers(view, &it), Form::Refused(_)));
        Offer::new(&it.name, it.name.clone())
            .detail(trigger_sentence(it))
            .key(keys.of_part(owner, PartKind::Trigger, &it.name))
            .only_if(is_usable)
    };
    all.map(offer).collect()
}

/// The trigger that has been named.
fn named(Scope { context, .. }: Scope<'_>) -> Option<TriggerUse> {
    Some(TriggerUse::new(context.subject?, context.part.clone()?))
}

fn firing(view: &View, blanks: Next, side: usize) -> Form<Firing> {
    next_form(blanks, side, view).and_then(view, |action, _| match action {
        rules::Action::Firefly(Action::Trigger(usage, real)) => Form::Done((usage, real)),
        _ => Form::Lacks("trigger".into()),
    })
}

/// `as written` is a tag that needs the text, which comes after it.
fn with_text(
    mut trigger: Trigger,
    text: Option<Text>,
    owner: Option<&Character>,
) -> ParseResult<Trigger> {
    trigger.text = text;
    if let Some(owner) = owner.filter(|_| trigger.reading.is_some()) {
        if trigger.text.is_none() {
            return Err(ParseError(
                "`as written` needs the trigger's words; put them after the bracket".into(),
            ));
        }
        trigger.reading = Some(trigger.as_written(super::member(owner)?.sheet));
    }
    Ok(trigger)
}

fn ask_trigger(Scope { view, context }: Scope<'_>) -> Form<Trigger> {
    let who = context.subject;
    Form::typed("name", Typing::Name, [], |typed, _| new_name(typed)).and_then(
        view,
        move |name, view| {
            let plain = Trigger::new(name);
            let untagged = plain.clone();
            let tagged = Form::typed("tags", Typing::Line, [], move |typed, view| {
                let owner = who.and_then(|who| view.cast.get(who));
                let mut trigger = untagged.clone();
                owner.iter().try_for_each(|owner| {
                    parser::items(typed)
                        .into_iter()
                        .try_for_each(|tag| read_tag(tag, &mut trigger, view, owner))
                })?;
                Ok(trigger)
            });
            tagged.optional(view, "as written").and_then(view, move |tagged, view| {
                let trigger = tagged.unwrap_or(plain.clone().doing(Default::default()));
                let text = Form::typed("text", Typing::Line, [], |typed, _| Ok(Text::new(typed)?));
                text.optional(view, "no words").and_then(view, move |text, view| {
                    let trigger = Trigger {
                        reading: trigger.reading.clone().filter(|_| text.is_some()),
                        ..trigger.clone()
                    };
                    with_text(trigger, text, who.and_then(|who| view.cast.get(who))).into()
                })
            })
        },
    )
}

/// `NAME (TAG, …) TEXT`, or `NAME: TEXT`.
fn read_trigger(line: &mut Parser<'_>) -> ParseResult<Trigger> {
    let (owner, body) = (line.owner()?, line.something()?);
    let (name, tags, text) = match parser::split_once(body, ':')
        .filter(|(name, _)| parser::split_once(name, '(').is_none())
    {
        Some((name, text)) => (name, None, text),
        None => bracketed(body)?,
    };
    let text = Some(text.trim_start_matches(':').trim()).filter(|text| !text.is_empty());
    let (text, mut trigger) = (text.map(Text::new).transpose()?, Trigger::new(new_name(name)?));
    tags.into_iter().flatten().try_for_each(|tag| read_tag(tag, &mut trigger, line.view, owner))?;
    with_text(trigger, text, Some(owner))
}

fn read_tag(
    tag: &str,
    trigger: &mut Trigger,
    view: &View,
    character: &Character,
) -> ParseResult<()> {
    let (word, rest) = first_word(tag);
    let own = || find_trait(rest, view, character);
    match (word.to_lowercase().as_str(), rest.to_lowercase().as_str()) {
        ("as", "written") => trigger.reading = Some(Default::default()),
        ("on", _) => {
            trigger.on = Some(find_offer(
                rest,
                &format!("distinction or signature asset of {}'s", character.name()),
                holders(view, character),
            )?)
        }
        ("cost", _) => trigger.costs.push(Cost::Points(number::<u8>(rest, "a cost")?.into())),
        ("take", _) => trigger.costs.push(Cost::Complication(new_name(rest)?)),
        ("weaken", _) => trigger.costs.push(Cost::StepBack(own()?)),
        ("up", _) => trigger.effects.push(Effect::Boost(DieChange::Up, own()?)),
        ("back", _) => trigger.effects.push(Effect::Boost(DieChange::Back, own()?)),
        ("double", _) => trigger.effects.push(Effect::Boost(DieChange::Double, own()?)),
        ("reroll", "die") => trigger.effects.push(Effect::RerollDie),
        ("reroll", "pool") => trigger.effects.push(Effect::RerollPool),
        ("gain", "point") => trigger.effects.push(Effect::GainPoint),
        ("hero", die) => trigger.effects.push(Effect::GainHero(
            parser::parse_die(die)?.ok_or_else(|| parser::no_such_die(die))?,
        )),
        ("asset", _) => {
            let (name, die) = trailing_die(rest)?;
            trigger.effects.push(Effect::Asset(new_name(name)?, die.unwrap_or(Die::D6)));
        }
        ("ease", "") => trigger.effects.push(Effect::Ease),
        ("lasts", _) => {
            trigger.lasts = keyword(
                rest,
                "span",
                &[
                    ("roll", Duration::Roll),
                    ("scene", Duration::Scene),
                    ("episode", Duration::Episode),
                ],
            )?
        }
        ("locked", "") => trigger.locked = true,
        _ => {
            let tags = "as written, on, cost, take, weaken, up, back, double, reroll die, \
                reroll pool, gain point, hero, asset, ease, lasts, locked";
            return Err(ParseError(format!("\"{}\" is no tag; they are {tags}", excerpt(tag))));
        }
    }
    Ok(())
}
