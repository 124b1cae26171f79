//! The type that stands for 2400. Each layer's trait is implemented in the file or folder of that
//! layer's name.

use crate::session::game::{GameSample, Sample};

pub(crate) struct Xx24;

impl GameSample for Xx24 {
    fn sample(&self) -> Sample {
        Sample {
            title: "Dead Air",
            script: include_str!("../../../assets/samples/2400.txt"),
            prep: include_str!("../../../assets/samples/2400.md"),
        }
    }
}
