//! 2400's own commands.

mod gear;
mod packs;
mod parts;
mod recruit;
mod risks;
mod sheets;
mod work;

pub use gear::*;
pub use packs::*;
pub use recruit::*;
pub use risks::*;
pub use sheets::*;
pub use work::*;

use crate::{
    campaign::view::View,
    command::{Group, Verb, game::GameCommands, verbs},
    games::xx24::Xx24,
    table::Character,
};

impl GameCommands for Xx24 {
    fn verbs(&self, group: Group) -> Vec<Verb> {
        match group {
            Group::Rolling => {
                verbs![warn(), go(), withdraw(), risk(), break_item(), suffer(), spare()]
            }
            Group::Correcting => verbs![amend(), drop_die(), retype()],
            Group::Standing => verbs![
                hindrance(),
                heal(),
                credits(),
                buy(),
                give(),
                repair(),
                wreck(),
                supply(),
                restock(),
                use_up(),
                left(),
                step(),
                reset(),
                goal(),
                advance(),
                pay(),
                advances()
            ],
            Group::Characters => verbs![recruit()],
            Group::Sheets => verbs![add(), describe(), improve(), upgrade()],
            Group::Tools => verbs![job(), take(), owe()],
            Group::Turns | Group::Story | Group::Scenes | Group::Secrets | Group::Safety => {
                Vec::new()
            }
        }
    }

    fn pool_words(&self, _: &View, character: Option<&Character>, is_lent: bool) -> Vec<String> {
        character.map(|character| roll_words(character, is_lent)).unwrap_or_default()
    }
}
