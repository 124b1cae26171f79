//! Reading the faces of real dice.

use serde::{Deserialize, Serialize};

use super::{Refusal, Result};

pub(crate) fn check_faces(sides: &[u16], faces: &[u16]) -> Result {
    if sides.len() != faces.len() {
        return Err(Refusal::FaceCount { dice: sides.to_vec(), given: faces.len() });
    }
    match sides.iter().zip(faces).find(|&(sides, face)| !(1..=*sides).contains(face)) {
        Some((&sides, &face)) => Err(Refusal::NoSuchFace { sides, face }),
        None => Ok(()),
    }
}

/// What a face does for its roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaceUse {
    Counts,
    Spare,
    Jinx,
    /// Prime's word for a jinx.
    Hitch,
    Effect,
}

impl FaceUse {
    pub fn word(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::Spare => "spare",
            Self::Jinx => "jinx",
            Self::Hitch => "hitch",
            Self::Effect => "effect",
        }
    }
}

/// Faces as real dice print them: a d10 shows 0 for ten, and a d100 shows 00 for a hundred.
pub fn read_faces(sides: &[u16], mut faces: Vec<u16>) -> Result<Vec<u16>> {
    for (face, &sides) in faces.iter_mut().zip(sides) {
        if *face == 0 && matches!(sides, 10 | 100) {
            *face = sides;
        }
    }
    check_faces(sides, &faces).map(|()| faces)
}
