//! Commands for writing and using triggers.

use super::{
    is_trigger, key_of, kind_of,
    pool::{find_trait, find_trigger},
    rolls::{dice_of, real},
};
use crate::{
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{self, anyone, rolled_die},
        argument::{Place, Scope, find_offer},
        names::excerpt,
        parser::{self, Parser, bracketed, first_word, keyword, new_name, number, trailing_die},
    },
    rules::{
        Character, Die, Id, Name, PartKind, Text,
        firefly::{
            self, Action, Cost, DiceInput, DieChange, Duration, Effect, SheetKey, TraitKind,
            Trigger,
        },
    },
    view::{View, firefly::trigger_sentence},
};

type TriggerCommand =
    Command<(Arg<Id>, Arg<Name>, Arg<Option<usize>>, Arg<Option<Name>>, Arg<Option<DiceInput>>)>;

pub fn trigger() -> TriggerCommand {
    let name = Arg::listed("trigger", Place::Item, usable)
        .reading(|line| {
            Ok(find_trigger(line.item().unwrap_or_default(), line.view, line.owner()?)?
                .1
                .name
                .clone())
        })
        .telling(|name, it| it.part = Some(name.clone()));
    let die = if_it(Effect::RerollDie, rolled_die(Place::Item, dice_of).optional("the lowest die"));
    let eased = Arg::listed("complication", Place::Item, |scope| {
        let is_harm = |_: &Character, line: &_| {
            matches!(key_of(line)?, SheetKey::Complication(_)).then_some(true)
        };
        named(scope).map(|(owner, _)| args::parts(scope.view, owner, is_harm)).unwrap_or_default()
    });
    let rerolls = |scope: Scope<'_>| named(scope).is_some_and(|(_, it)| it.rerolls());
    let faces = real();
    let dice = faces.clone().asked_if(None, rerolls).reading(move |line| {
        if !line.is_empty() || (line.dice.is_some() && !rerolls(line.scope())) {
            let name = line.context.part.as_deref().unwrap_or_default();
            return Err(ParseError(format!(
                "{name} asks for no such choice; name the trigger alone"
            )));
        }
        faces.read(line)
    });
    let args = (anyone(), name, die, if_it(Effect::Ease, eased.optional("the only one")), dice);
    Command::new("trigger", "use a trigger", args, |(who, name, die, ease, real)| Action::Trigger {
        who,
        name,
        die,
        ease,
        real: real.unwrap_or(DiceInput::Program),
    })
}

pub fn define() -> Command<(Arg<Id>, Arg<Trigger>)> {
    let args = (anyone(), Arg::new("NAME ([TAGS])[ TEXT]", Place::Rest, read_trigger, ask_trigger));
    Command::new(
        "define",
        "write a trigger, with its costs and effects as tags",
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
        let is_usable = !it.locked && (!it.rerolls() || !dice_of(scope).is_empty());
        Offer::new(&it.name, it.name.clone())
            .detail(trigger_sentence(it))
            .key(keys.of_part(owner, PartKind::Trigger, &it.name))
            .only_if(is_usable)
    };
    all.map(offer).collect()
}

/// The trigger that has been named, with its owner.
fn named(scope: Scope<'_>) -> Option<(&Character, &Trigger)> {
    let mut all = firefly::triggers(scope.subject().ok()?, &scope.view.cast);
    let (owner, trigger) = all.find(|(_, it)| Some(&it.name) == scope.context.part.as_ref())?;
    Some((scope.view.cast.get(owner)?, trigger))
}

/// An argument that is there only for a trigger with this effect.
fn if_it<T: Clone + 'static>(effect: Effect, arg: Arg<Option<T>>) -> Arg<Option<T>> {
    let has =
        move |scope: Scope<'_>| named(scope).is_some_and(|(_, it)| it.effects.contains(&effect));
    arg.clone()
        .asked_if(None, has.clone())
        .reading(move |line| if has(line.scope()) { arg.read(line) } else { Ok(None) })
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
            tagged.optional(view, "only its words").and_then(view, move |tagged, view| {
                let trigger = tagged.unwrap_or(plain.clone());
                let text = Form::typed("text", Typing::Line, [], |typed, _| Ok(Text::new(typed)?));
                text.optional(view, "no words")
                    .map(view, move |text| Trigger { text, ..trigger.clone() })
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
    let mut trigger =
        Trigger { text: text.map(Text::new).transpose()?, ..Trigger::new(new_name(name)?) };
    tags.into_iter().flatten().try_for_each(|tag| read_tag(tag, &mut trigger, line.view, owner))?;
    Ok(trigger)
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
            let tags = "on, cost, take, weaken, up, back, double, reroll die, reroll pool, gain \
                point, hero, asset, ease, lasts, locked";
            return Err(ParseError(format!("\"{}\" is no tag; they are {tags}", excerpt(tag))));
        }
    }
    Ok(())
}
