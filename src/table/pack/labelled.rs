//! How a game declares its own fields of a pack.

use serde::{de::MapAccess, ser::SerializeStruct};

/// Fields that are read and written one at a time, by their labels.
pub(crate) trait Labelled {
    const LABELS: &'static [&'static str];

    fn read<'de, M: MapAccess<'de>>(&mut self, label: &str, map: &mut M) -> Result<(), M::Error>;

    /// Leaves out those that are at their defaults.
    fn write<S: SerializeStruct>(&self, out: &mut S) -> Result<(), S::Error>;
}

/// Declares a struct of a pack's fields, each of which may be left out, and makes it [`Labelled`].
macro_rules! pack_fields {
    ($(#[$about:meta])* $vis:vis struct $name:ident {
        $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        $vis struct $name {
            $($(#[$doc])* $field_vis $field: $type,)*
        }

        #[allow(unused_variables, reason = "a game may have no fields")]
        impl $crate::table::pack::Labelled for $name {
            const LABELS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn read<'de, M: serde::de::MapAccess<'de>>(
                &mut self,
                label: &str,
                map: &mut M,
            ) -> std::result::Result<(), M::Error> {
                $(if label == stringify!($field) {
                    self.$field = map.next_value()?;
                })*
                Ok(())
            }

            fn write<S: serde::ser::SerializeStruct>(
                &self,
                out: &mut S,
            ) -> std::result::Result<(), S::Error> {
                $(if !$crate::table::is_default(&self.$field) {
                    out.serialize_field(stringify!($field), &self.$field)?;
                })*
                Ok(())
            }
        }
    };
}
pub(crate) use pack_fields;
