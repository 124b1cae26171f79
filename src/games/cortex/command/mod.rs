//! The Cortex games' own commands.

mod answers;
mod downtime;
mod growth;
mod parts;
mod pool;
mod prep;
mod prime;
mod rolls;
mod sheets;
mod triggers;

pub use downtime::*;
pub use growth::*;
pub use parts::ask_rated;
pub use pool::{Suffix, bare_dice, owned, rollable};
pub use prime::*;
pub use rolls::*;
pub use sheets::*;
pub use triggers::*;

use crate::{
    campaign::view::View,
    command::{Group, Verb, game::GameCommands, prep_kind::PrepKind, verbs},
    games::cortex::{Cortex, Edition},
    table::Character,
};
use prep::PREP_KINDS;

impl GameCommands for Cortex {
    fn verbs(&self, group: Group) -> Vec<Verb> {
        let mut verbs = match group {
            Group::Rolling => verbs![set(), raise(), restake(), high(), low(), keep(), hero()],
            Group::Correcting => verbs![amend(), drop_die(), retype(), highest()],
            Group::Standing => {
                verbs![points(), complication(), step(), asset(), extend(), grant(), scene_trait()]
            }
            Group::Turns => verbs![fight(), turn(), join(), leave()],
            Group::Characters => verbs![minor(), extra()],
            Group::Sheets => verbs![add(), define(), interpret(), lock(), unlock()],
            Group::Tools => verbs![job()],
            Group::Story | Group::Scenes | Group::Secrets | Group::Safety => Vec::new(),
        };
        verbs.extend(match (self.edition, group) {
            (Edition::Plus, Group::Rolling) => verbs![jinx()],
            (Edition::Plus, Group::Standing) => verbs![callback()],
            (Edition::Plus, Group::Sheets) => verbs![highlight(), train()],
            (Edition::Prime, Group::Rolling) => {
                verbs![effect(), inflict(), wear(), create(), answer(), give_in(), hitch()]
            }
            (Edition::Prime, Group::Standing) => verbs![stress(), rest(), named_pool()],
            _ => Vec::new(),
        });
        if group == Group::Rolling {
            verbs.extend(verbs![
                opportunity(),
                stay(),
                fall(),
                recover(),
                trigger(),
                end_trigger(),
                timed(),
                stall()
            ]);
        }
        verbs
    }

    fn prep_kinds(&self) -> &'static [PrepKind] {
        let [fireflys @ .., _pool] = &PREP_KINDS;
        if self.is_prime() { &PREP_KINDS } else { fireflys }
    }

    fn pool_words(&self, view: &View, character: Option<&Character>, is_lent: bool) -> Vec<String> {
        pool::roll_words(view, character, is_lent)
    }
}
