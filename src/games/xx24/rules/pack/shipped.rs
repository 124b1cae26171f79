//! The packs that come with the program.

use std::sync::LazyLock;

use crate::table::PackInUse;

pub(crate) static SRD: LazyLock<PackInUse> =
    LazyLock::new(|| PackInUse::built_in(include_str!("../../../../../assets/packs/24xx.ron")));

pub(crate) const EXAMPLE: &str = include_str!("../../../../../assets/packs/cold-freight.ron");
