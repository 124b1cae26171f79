//! Commands for announcing a risk, rolling it, correcting it and deciding what it does.

use super::parts::{defence, key_of, member};
use crate::{
    campaign::view::{DieView, View, sheet::LineState},
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult,
        args::{anyone, faces, name, new_faces, parts, people, player_character, rolled_die},
        argument::{Place, Scope, find_offer},
        names::{Named, find, fits, try_find, whole},
        parser::{Parser, after_word, around, keyword, new_name, split_once},
    },
    games::xx24::{self, Action, Aid, Attempt, Item, Member, SheetKey, view::burdens},
    table::{Character, Die, Faces, Id, MoveKind, Name, Role},
};

/// What an item of a roll can name with no `from`.
#[derive(Clone)]
enum Term {
    Skill(Option<Name>),
    Hindered,
    Help(Option<Name>),
    PackDie(Name),
    Battle,
}

pub fn warn() -> Command<(Arg<Id>, Arg<Attempt>)> {
    let roller = player_character().reading(|line| {
        if split_once(line.rest, '=').is_some() { Err(no_dice_yet()) } else { line.who() }
    });
    Command::new(
        "warn",
        "announce a risk without rolling it",
        (roller, attempt()),
        |(_, attempt)| Action::Warn(attempt),
    )
    .makes(MoveKind::Raise)
    .of_dice()
}

pub fn go() -> Command<(Arg<Faces>,)> {
    Command::new("go", "roll the announced risk", (faces(),), |(faces,)| Action::Go(faces))
        .makes(MoveKind::RealDice)
}

pub fn withdraw() -> Command<()> {
    Command::new("withdraw", "back out of the announced risk", (), |()| Action::Withdraw)
        .makes(MoveKind::Withdraw)
}

pub fn risk() -> Command<(Arg<Id>, Arg<Attempt>, Arg<Faces>)> {
    let args = (player_character(), attempt(), faces());
    Command::new("risk", "announce a risk and roll it", args, |(_, attempt, faces)| {
        Action::Risk(attempt, faces)
    })
    .makes(MoveKind::Raise)
    .of_dice()
}

pub fn break_item() -> Command<(Arg<Id>, Arg<Name>)> {
    let help = "break an item as a defence, or an opponent's defence on a success";
    Command::new("break", help, (anyone(), defence()), |(who, item)| Action::Break(who, item))
        .makes(MoveKind::Break)
}

pub fn suffer() -> Command<(Arg<Id>, Arg<Option<Name>>)> {
    let args = (player_character(), name("hindrance").optional("the usual consequence"));
    Command::new(
        "suffer",
        "take the consequence, or a hindrance in its place",
        args,
        |(who, hindrance)| Action::Suffer(who, hindrance),
    )
    .makes(MoveKind::Word)
}

pub fn spare() -> Command<(Arg<Id>,)> {
    Command::new("spare", "spare someone the consequence", (player_character(),), |(who,)| {
        Action::Spare(who)
    })
    .makes(MoveKind::Spare)
}

pub fn amend() -> Command<(Arg<Vec<Aid>>, Arg<Faces>)> {
    let read = |line: &mut Parser<'_>| {
        let roller = roller(line.view)
            .ok_or_else(|| ParseError("No roll is open; start one with `risk`".into()))?;
        let added = read_terms(line, roller)?;
        if added.aid.is_empty()
            || added != (Attempt { aid: added.aid.clone(), ..Attempt::new(roller.id) })
        {
            return Err(ParseError(
                "Only help can be added: `helped`, an item, a pack's die, or `SKILL from ALLY`"
                    .into(),
            ));
        }
        Ok(added.aid)
    };
    let ask = |Scope { view, .. }: Scope<'_>| {
        Form::choose("help", roller(view).into_iter().flat_map(|it| help(view, it)))
            .and_then(view, |form, _| form)
            .map(view, |aid| vec![aid])
    };
    let args = (Arg::new("HELP", Place::Rest, read, ask), faces());
    Command::new("amend", "add forgotten help to the open roll", args, |(aid, faces)| {
        Action::AddDice(aid, faces)
    })
    .of_dice()
}

pub fn drop_die() -> Command<(Arg<usize>,)> {
    Command::new(
        "drop",
        "drop a helping die from the open roll",
        (rolled_die(Place::Rest, dice),),
        |(place,)| Action::DropDie(place),
    )
}

pub fn retype() -> Command<(Arg<Option<usize>>, Arg<Faces>)> {
    let args = (rolled_die(Place::Rest, dice).optional("all the dice"), new_faces());
    Command::new(
        "retype",
        "give new faces for one die or all, or roll them again",
        args,
        |(place, faces)| Action::Retype(place, faces),
    )
}

pub(super) fn roll_words(character: &Character, is_lent: bool) -> Vec<String> {
    let character = character.xx24().ok().filter(|it| it.is_player());
    let named = character.map(if is_lent { own_dice } else { terms }).unwrap_or_default();
    named.into_iter().map(|(name, _)| name).collect()
}

fn attempt() -> Arg<Attempt> {
    let ask = |scope: Scope<'_>| {
        let Ok(roller) = scope.subject().and_then(member) else {
            return Form::Lacks("roller".into());
        };
        let attempt = Attempt::new(roller.id);
        let skills = roller.sheet.skills.iter().map(|it| Offer::new(&it.name, it.name.clone()));
        Form::choose("skill", skills)
            .optional(scope.view, "unskilled")
            .map(scope.view, move |skill| Attempt { skill, ..attempt.clone() })
    };
    Arg::new("[: ITEMS]", Place::Suffix, |line| read_terms(line, member(line.owner()?)?), ask)
}

fn no_dice_yet() -> ParseError {
    ParseError("No dice fall yet; give the faces to `go`, or roll at once with `risk`".into())
}

fn roller(view: &View) -> Option<Member<'_>> {
    xx24::member(&view.cast, view.roll.as_ref()?.sides.first()?.who?).ok()
}

fn dice(scope: Scope<'_>) -> &[DieView] {
    scope.view.roll.iter().flat_map(|roll| &roll.sides).next().map_or(&[], |side| &side.dice)
}

/// Circumstances, the roller's own dice and items, then allies and ships.
fn help(view: &View, roller: Member<'_>) -> Vec<Offer<Form<Aid>>> {
    let dice =
        parts(&roller, |_, line| matches!(key_of(line)?, SheetKey::PackDie(_)).then_some(true));
    let items = parts(&roller, |_, line| match key_of(line)? {
        SheetKey::Item(name) => {
            roller.sheet.item(name).filter(|it| it.superior).map(Item::is_usable)
        }
        _ => None,
    });
    let own = [Offer::new("helped", Aid::Help(None))]
        .into_iter()
        .chain(dice.into_iter().map(|it| it.map(Aid::PackDie)))
        .chain(items.into_iter().map(|it| it.map(|name| Aid::Help(Some(name)))));
    let can_help = |it: &Character| {
        it.id != roller.id && it.is_active() && (it.is_playing_here() || it.role() == Role::Ship)
    };
    let others = people(view, can_help).into_iter().map(|it| it.map(|who| ask_aid(who, view)));
    own.map(|it| it.map(Form::Done)).chain(others).collect()
}

/// What an ally or a ship adds to a roll.
pub fn ask_aid(who: Id, view: &View) -> Form<Aid> {
    let Ok(helper) = xx24::member(&view.cast, who) else { return Form::Lacks("skill".into()) };
    if helper.role().is_ship() {
        return Form::choose("function", functions(&helper));
    }
    let lent = |label: &str, die, skill, hindered| {
        Offer::new(label, Aid::Ally { who, skill, hindered }).die(Some(die))
    };
    let skills = helper.sheet.skills.iter();
    let skills = skills.map(|it| lent(&it.name, it.die, Some(it.name.clone()), false));
    let rest = [
        lent("unskilled", Die::D6, None, false),
        lent("hindered", Die::D4, None, true).detail(burdens(helper).join(", ")),
    ];
    Form::choose(
        &format!("which skill of {}'s", view.short_name(helper.name(), true)),
        skills.chain(rest),
    )
}

fn functions(ship: &Character) -> Vec<Offer<Aid>> {
    let functions = parts(ship, |_, line| {
        matches!(key_of(line)?, SheetKey::Function(_)).then_some(line.state == LineState::Ready)
    });
    functions.into_iter().map(|it| it.map(|name| Aid::Function(ship.id, name))).collect()
}

/// The function that `typed` spells in full, if just one of the players' ships has it.
fn only_function(typed: &str, view: &View) -> Option<Aid> {
    let ships = xx24::members(&view.cast).filter(|it| it.role() == Role::Ship);
    let mut found = ships.filter_map(|it| Some((it.id, it.sheet.function(typed)?)));
    let (ship, function) = found.next().filter(|_| found.next().is_none())?;
    Some(Aid::Function(ship, function.name.clone()))
}

/// A standing hindrance, when named, hinders; an item helps.
fn terms(character: Member<'_>) -> Named<Term> {
    let (sheet, word) = (character.sheet, |word: &str, term| (word.to_owned(), term));
    let mut terms = own_dice(character);
    terms.extend([word("helped", Term::Help(None)), word("battle", Term::Battle)]);
    let dice = character.standing.dice.iter();
    terms.extend(dice.map(|it| word(&it.name, Term::PackDie(it.name.clone()))));
    terms.extend(character.standing.hindrances.iter().map(|it| word(&it.name, Term::Hindered)));
    terms.extend(sheet.items.iter().map(|it| word(&it.name, Term::Help(Some(it.name.clone())))));
    terms
}

/// What decides the size of a character's own die.
fn own_dice(character: Member<'_>) -> Named<Term> {
    let skills = character
        .sheet
        .skills
        .iter()
        .map(|it| (it.name.to_string(), Term::Skill(Some(it.name.clone()))));
    skills
        .chain([
            ("unskilled".to_owned(), Term::Skill(None)),
            ("hindered".to_owned(), Term::Hindered),
        ])
        .collect()
}

fn read_terms(line: &mut Parser<'_>, character: Member<'_>) -> ParseResult<Attempt> {
    let (mut attempt, mut has_skill) = (Attempt::new(character.id), false);
    let twice = |what: &str| ParseError(format!("A roll has one {what}; leave the other out"));
    for item in line.items() {
        if let Some(words) = after_word(item, "risking") {
            attempt.risking.replace(new_name(words)?).map_or(Ok(()), |_| Err(twice("risk")))?;
        } else if let Some(word) = after_word(item, "severity").filter(|it| !it.is_empty()) {
            let severities = line.view.controls.packs.severities();
            let words: Vec<_> = severities.iter().map(|it| (it.word(), it)).collect();
            let severity = keyword(word, "severity", &words)?.clone();
            attempt.severity.replace(severity).map_or(Ok(()), |_| Err(twice("severity")))?;
        } else if let Some(name) = after_word(item, "against") {
            attempt
                .against
                .replace(line.find_character(name)?.id)
                .map_or(Ok(()), |_| Err(twice("opponent")))?;
        } else if let Some((what, ally)) = around(item, "from")
            .pop()
            .filter(|_| !matches!(try_find(item, terms(character)), Ok(Some(_))))
        {
            let ally = member(line.find_character(ally)?)?;
            if ally.role().is_ship() {
                let label = format!("function of {}'s", ally.name());
                attempt.aid.push(find_offer(what, &label, functions(&ally))?);
            } else {
                lend(&mut attempt, what, ally)?;
            }
        } else if let Some(function) = only_function(item, line.view)
            && matches!(try_find(item, terms(character)), Ok(None))
        {
            attempt.aid.push(function);
        } else {
            // A skill comes before a thing that only starts like it: `climb` is Climbing, not
            // Climbing gear.
            let is_whole = whole(item, &terms(character)).is_some();
            let skill = if is_whole { None } else { try_find(item, own_dice(character))? };
            // Nor does the gear stand in for the skill when the sheet lacks it.
            let is_lacking = !is_whole && !has_skill && sounds_like_a_skill(item, line.view);
            let named = if is_lacking { own_dice(character) } else { terms(character) };
            match skill
                .map_or_else(|| find(item, &format!("skill of {}'s", character.name()), named), Ok)
            {
                Ok(Term::Skill(_)) if std::mem::replace(&mut has_skill, true) => {
                    return Err(twice("skill"));
                }
                Ok(Term::Skill(skill)) => attempt.skill = skill,
                Ok(Term::Hindered) => attempt.hindered = true,
                Ok(Term::Help(item)) => attempt.aid.push(Aid::Help(item)),
                Ok(Term::PackDie(name)) => attempt.aid.push(Aid::PackDie(name)),
                Ok(Term::Battle) => attempt.battle = true,
                Err(ParseError(why)) => {
                    return Err(ParseError(format!("{why}; `unskilled` rolls a d6")));
                }
            }
        }
    }
    Ok(attempt)
}

fn sounds_like_a_skill(typed: &str, view: &View) -> bool {
    let listed = xx24::members(&view.cast).flat_map(|it| &it.sheet.skills).map(|it| &it.name);
    let is_word = ["helped", "battle"].iter().any(|word| fits(typed, word));
    !is_word && listed.chain(view.controls.packs.skills()).any(|skill| fits(typed, skill))
}

/// `climbing from Vex, hindered from Vex` is one die.
fn lend(attempt: &mut Attempt, what: &str, ally: Member<'_>) -> ParseResult<()> {
    let (skill, hindered) =
        match find(what, &format!("skill of {}'s", ally.name()), own_dice(ally))? {
            Term::Skill(skill) => (skill, false),
            _ => (None, true),
        };
    let earlier = attempt.aid.iter_mut().find_map(|aid| match aid {
        Aid::Ally { who, hindered: was, .. } if *who == ally.id && *was != hindered => Some(was),
        _ => None,
    });
    match earlier {
        Some(was_hindered) => *was_hindered = true,
        None => attempt.aid.push(Aid::Ally { who: ally.id, skill, hindered }),
    }
    Ok(())
}
