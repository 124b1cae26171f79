//! The Cortex games' own keys, and the words of their roll screen.

use super::{menus, opening};
use crate::{
    command::Group,
    games::cortex::command as verbs,
    screen::app::{
        binding::Binding,
        items::{run, run_as},
    },
    table::Amount,
};

pub(super) const FIREFLY: &[Binding] =
    &[POINT, COMPLICATION, FIGHT, RECOVER, RESTAKE, TIMED, EARN, TRAIN];

pub(super) const PRIME: &[Binding] = &[POINT, HARM, FIGHT, RECOVER, RESTAKE, TIMED, EARN];

const POINT: Binding = Binding::new("give a plot point", |view| {
    run_as(view, "Give a plot point", verbs::points().second(Amount::By(1)), "")
})
.key('g', None)
.under(Group::Standing, "point award");

const COMPLICATION: Binding = Binding::new("give a complication", |view| {
    run_as(view, "Give a complication", verbs::complication(), "")
})
.key('c', None)
.under(Group::Standing, "complication hurt wound")
.instead_of(&["complication"]);

const FIGHT: Binding = Binding::new("start a fight, pass the turn, or end it", menus::fight)
    .key('f', Some("fight"))
    .under(Group::Turns, "fight combat initiative")
    .instead_of(&["fight"]);

const RECOVER: Binding = Binding::new("roll to recover from a complication", opening::recover)
    .under(Group::Rolling, "recover heal treat")
    .instead_of(&["recover"]);

const RESTAKE: Binding =
    Binding::new("set the same stakes again, for someone else to raise", |_| opening::restake())
        .under(Group::Rolling, "again same")
        .instead_of(&["restake"]);

const TIMED: Binding = Binding::new("start, change or end a timed action", menus::timed)
    .under(Group::Rolling, "timed beats")
    .instead_of(&["timed"]);

const EARN: Binding = Binding::new("pay a point for playing to type", menus::earnings)
    .under(Group::Standing, "earn distinction");

const TRAIN: Binding =
    Binding::new("spend episodes on advancement", |view| run(view, verbs::train()))
        .under(Group::Sheets, "advance improve experience")
        .instead_of(&["train"]);

const HARM: Binding = Binding::new("give stress or a complication", |view| {
    run_as(view, menus::giving_harm(view), verbs::complication(), "")
})
.key('c', None)
.under(Group::Standing, "stress complication hurt wound")
.instead_of(&["complication", "stress"]);

pub(super) const FIREFLY_WORDS: &[(&str, &str)] = &[
    ("a crewmate", "lends the die that you name next"),
    ("d8", "a die with no name; d4 after a distinction rolls it at d4, for a point"),
    ("up back double", "step or double the last die"),
    ("jinx", "after a total, a 1 that was called with it"),
];

pub(super) const PRIME_WORDS: &[(&str, &str)] = &[
    ("an ally", "lends the die that you name next"),
    ("d8", "a die with no name, or after a total its effect die; d4 after a distinction hinders"),
    ("up back double", "step or double the last die"),
    ("hitch", "after a total, a 1 that was called with it"),
];
