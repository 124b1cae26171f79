//! Commands for finding work, the team's goal and its pay.

use crate::{
    command::{
        Arg, Command, Form, Offer, ParseError, ParseResult, Typing,
        args::{face, faces, player_character, text},
        argument::{Place, Scope},
        parser::{Parser, count},
    },
    games::xx24::{Action, Pay},
    table::{self, Faces, Id, Text, excerpt},
};

pub fn goal() -> Command<(Arg<Option<Text>>,)> {
    let goal = text("goal", Typing::Line).usage("TEXT").optional("no goal");
    Command::new("goal", "write down the team's goal, or clear it", (goal,), |(goal,)| {
        Action::Goal(goal)
    })
}

pub fn advance() -> Command<(Arg<Faces>,)> {
    let is_rolled = |scope: Scope<'_>| scope.view.work().pay_due.is_some_and(Pay::is_rolled);
    let pay = faces().asked_if(None, is_rolled);
    Command::new("advance", "the team reached its goal: a skill increase each", (pay,), |(pay,)| {
        Action::Advance(pay)
    })
}

pub fn pay() -> Command<(Arg<Option<Pay>>, Arg<Faces>)> {
    let args = (sum(), faces());
    Command::new("pay", "pay each of the team: a number, or dice", args, |(pay, faces)| {
        Action::PayTeam(pay, faces)
    })
    .of_money()
}

pub fn job() -> Command<(Arg<Option<Id>>, Arg<Faces>)> {
    let args = (
        player_character()
            .usage("PAYER")
            .optional("nobody pays")
            .asked_if(None, |scope| scope.view.has_points()),
        face(),
    );
    Command::new(
        "job",
        "look for work; the first look is free, and a payer pays for another",
        args,
        |(payer, faces)| table::Action::Job { payer, faces },
    )
}

pub fn take() -> Command<(Arg<usize>, Arg<Option<Pay>>)> {
    let read = |line: &mut Parser<'_>| match line.view.work().offers.len() {
        ..=1 if line.is_empty() => Ok(0),
        _ if line.is_empty() => Err(line.usage("Say which offer, 1 or 2")),
        _ => Ok(usize::from(count(line.subject()?, "an offer", u8::MAX)?) - 1),
    };
    let ask = |scope: Scope<'_>| {
        let offers = scope.view.work().offers.iter().enumerate();
        Form::choose("job on offer", offers.map(|(place, it)| Offer::new(&it.words, place)))
    };
    let args = (Arg::new("NUMBER", Place::Subject, read, ask), sum());
    Command::new("take", "make a job on offer the team's goal", args, |(place, pay)| {
        Action::TakeJob(place, pay)
    })
}

pub fn owe() -> Command<()> {
    Command::new("owe", "get in on a job by owing someone", (), |()| Action::Owe)
}

fn sum() -> Arg<Option<Pay>> {
    fn read(typed: &str) -> ParseResult<Pay> {
        Pay::parse(typed).ok_or_else(|| {
            ParseError(format!("\"{}\" will not do for pay; say 3, d6 or 2d6+1", excerpt(typed)))
        })
    }
    Arg::typed("pay", Place::Rest, Typing::Line, read)
        .optional("the usual")
        .asked_if(None, |scope| scope.view.has_points())
}
