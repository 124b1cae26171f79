//! What the group keeps out of the story, and whether play is paused.

use serde::{Deserialize, Serialize};

use super::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Safety {
    pub paused: bool,
    pub out_of_bounds: Vec<Name>,
    pub off_screen: Vec<Name>,
}

impl Safety {
    /// Puts back each subject that `other` guards more strictly than these lists do, and gives
    /// them.
    pub fn keep_subjects_of(&mut self, other: &Self) -> Vec<Name> {
        let lacks = |list: &[Name], subject: &Name| !list.iter().any(|it| it.is(subject));
        let banned: Vec<Name> = other
            .out_of_bounds
            .iter()
            .filter(|it| lacks(&self.out_of_bounds, it))
            .cloned()
            .collect();
        self.off_screen.retain(|it| lacks(&banned, it));
        let off_screen = other
            .off_screen
            .iter()
            .filter(|it| lacks(&self.out_of_bounds, it) && lacks(&self.off_screen, it));
        let off_screen: Vec<Name> = off_screen.cloned().collect();
        self.out_of_bounds.extend(banned.clone());
        self.off_screen.extend(off_screen.clone());
        [banned, off_screen].concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Boundary {
    OutOfBounds,
    OffScreen,
}
