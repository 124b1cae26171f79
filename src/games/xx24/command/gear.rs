//! Commands for what happens between 2400's rolls: hindrances, gear and credits.

use super::{
    parts::{gear, is_gear, key_of, unbroken},
    sheets::{ask_item, item_with_tags},
};
use crate::{
    campaign::view::sheet::LineState,
    command::{
        Arg, Command, Form, Listing, Offer, Typing,
        args::{self, amount, anyone, face, parts, people, player_character},
        argument::{Place, Scope, find_offer},
        parser::{self, Parser, after_word, around, new_name, number},
    },
    games::xx24::{Action, Gift, SheetKey, Stock, Tags},
    table::{Amount, Faces, Id, Name, lexer::Syntax},
};

pub fn hindrance() -> Command<(Arg<Id>, Arg<Name>, Arg<bool>)> {
    const MOMENTARY: &str = "(momentary)";
    let name = args::name("name").reading(|line| {
        let typed = line.something()?;
        let brief = typed.strip_suffix(MOMENTARY);
        line.rest = brief.map_or("", |_| MOMENTARY);
        new_name(brief.unwrap_or(typed))
    });
    let ask = |_: Scope<'_>| {
        Form::choose(
            "it lasts",
            [Offer::new("until it is ended", false), Offer::new("for their next roll", true)]
                .map(|it| it.listing(Listing::Described)),
        )
    };
    let momentary =
        Arg::new("[ (momentary)]", Place::Suffix, |line| Ok(!line.take().is_empty()), ask);
    Command::new(
        "hindrance",
        "give a hindrance",
        (anyone(), name, momentary),
        |(who, name, momentary)| Action::Hindrance { who, name, momentary },
    )
}

pub fn heal() -> Command<(Arg<Id>, Arg<Name>)> {
    let had = args::part("hindrance", Place::Rest, |_, line| {
        matches!(key_of(line)?, SheetKey::Hindrance(_)).then_some(true)
    });
    Command::new("heal", "end a hindrance", (anyone(), had.usage("NAME")), |(who, name)| {
        Action::Erase(who, SheetKey::Hindrance(name))
    })
}

pub fn credits() -> Command<(Arg<Id>, Arg<Amount>)> {
    Command::new(
        "credits",
        "give, take or set credits",
        (player_character(), amount()),
        |(who, amount)| Action::Credits(who, amount),
    )
    .of_money()
}

pub fn advances() -> Command<(Arg<Id>, Arg<Amount>)> {
    Command::new(
        "advances",
        "give, take or set skill increases",
        (player_character(), amount()),
        |(who, amount)| Action::Advances(who, amount),
    )
}

type BuyArgs = (Arg<Id>, Arg<(Name, Option<Tags>)>);

pub fn buy() -> Command<BuyArgs> {
    let read = |line: &mut Parser<'_>| match line.items()[..] {
        [item] => item_with_tags(item),
        _ => Err(line.usage("Buy one thing at a time")),
    };
    let item = Arg::new("NAME[ (TAGS)]", Place::Rest, read, |scope| ask_item(scope.view));
    Command::new("buy", "buy an item", (player_character(), item), |(who, (name, tags))| {
        Action::Buy(who, name, tags.unwrap_or_default())
    })
}

pub fn give() -> Command<(Arg<Id>, Arg<Gift>, Arg<Id>)> {
    let items = |scope: Scope<'_>| -> Vec<Offer<Gift>> {
        let is_item = |_: &_, line: &_| matches!(key_of(line)?, SheetKey::Item(_)).then_some(true);
        scope
            .subject()
            .into_iter()
            .flat_map(|it| parts(it, is_item))
            .map(|it| it.map(Gift::Item))
            .collect()
    };
    let credits = |typed: &str| {
        number(
            parser::unquote(typed).trim_end_matches("credits").trim_end_matches("credit"),
            "credits",
        )
        .map(Gift::Credits)
    };
    let gift =
        Arg::suggested("what", Place::Rest, Typing::Name, credits, items).reading(move |line| {
            let (what, to) = around(line.take(), "to")
                .pop()
                .ok_or_else(|| line.usage("Say what goes to whom"))?;
            line.rest = to;
            credits(what).or_else(|_| {
                find_offer(
                    what,
                    &format!("item of {}'s", line.owner()?.name()),
                    items(line.scope()),
                )
            })
        });
    let ask = |Scope { view, context }: Scope<'_>| {
        Form::choose("to whom", people(view, |it| Some(it.id) != context.subject))
    };
    let to = Arg::new(
        " to WHO",
        Place::Suffix,
        |line| {
            let typed = line.take();
            Ok(line.find_character(typed)?.id)
        },
        ask,
    );
    Command::new(
        "give",
        "hand something over",
        (anyone(), gift.usage("ITEM|AMOUNT"), to),
        |(from, gift, to)| Action::Give { from, to, gift },
    )
}

type RepairArgs = (Arg<Id>, Arg<Name>, Arg<Option<u32>>);

/// `ITEM`, `ITEM (cost N)` or `ITEM, cost N`.
pub fn repair() -> Command<RepairArgs> {
    let damaged =
        gear(|owner, line| is_gear(owner, line, |it| it.damage > 0, Some(LineState::Unusable)));
    let item = damaged.clone().reading(move |line| {
        let Some((at, _)) =
            Syntax::Command.unquoted(line.rest).filter(|&(_, c)| c == ',' || c == '(').last()
        else {
            return damaged.read(line);
        };
        let price = after_word(line.rest[at + 1..].trim().trim_end_matches(')'), "cost")
            .filter(|it| !it.is_empty());
        let price = price.ok_or_else(|| line.usage("Only a cost can follow the item"))?;
        line.rest = &line.rest[..at];
        let name = damaged.read(line)?;
        line.rest = price;
        Ok(name)
    });
    let cost = Arg::typed("credits", Place::Suffix, Typing::Line, |typed| number(typed, "a cost"));
    let args = (
        anyone(),
        item,
        cost.usage(", cost AMOUNT")
            .optional("free")
            .asked_if(None, |scope| scope.view.has_points()),
    );
    Command::new("repair", "repair an item, a defence or a function", args, |(who, name, cost)| {
        Action::Repair { who, name, cost: cost.unwrap_or(0) }
    })
}

pub fn wreck() -> Command<(Arg<Id>, Arg<Name>)> {
    Command::new(
        "wreck",
        "break an item, a defence or a function outright",
        (anyone(), unbroken()),
        |(who, item)| Action::Wreck(who, item),
    )
}

pub fn supply() -> Command<(Arg<Id>, Arg<Name>, Arg<Faces>)> {
    let item = args::part("supply", Place::Rest, |owner, line| {
        let is_function = matches!(key_of(line)?, SheetKey::Function(_));
        is_gear(owner, line, |item| item.supply.is_some_and(|it| it != Stock::Out), None)
            .filter(|_| !is_function)
    });
    Command::new(
        "supply",
        "roll luck for a limited supply",
        (anyone(), item.usage("ITEM"), face()),
        |(who, item, face)| Action::Supply(who, item, face),
    )
}

pub fn restock() -> Command<(Arg<Id>, Arg<Name>)> {
    let item = args::part("supply", Place::Rest, |owner, line| match key_of(line)? {
        SheetKey::Ability(name) => Some(owner.xx24().ok()?.sheet.ability(name)?.spent > 0),
        SheetKey::Function(_) => None,
        _ => is_gear(owner, line, |item| item.supply.is_some_and(|it| it != Stock::Plenty), None),
    });
    Command::new(
        "restock",
        "refill a limited supply, or an ability's uses",
        (anyone(), item.usage("ITEM")),
        |(who, item)| Action::Restock(who, item),
    )
}
