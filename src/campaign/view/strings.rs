//! Visiting every string in a value, whatever its type.
//!
//! Invariant: the names of fields and variants are the program's own words, and are not visited.

use std::fmt::Error;

use serde::{Serialize, Serializer, ser};

pub(super) fn for_each_string(value: &impl Serialize, mut visit: impl FnMut(&str)) {
    // The visitor itself never fails, and whatever is saved can be serialised.
    _ = value.serialize(&mut Visitor(&mut visit));
}

struct Visitor<'a>(&'a mut dyn FnMut(&str));

type Visited = Result<(), Error>;

/// Methods for what holds no string.
macro_rules! skip {
    ($($method:ident($($argument:ty),*)),* $(,)?) => {$(
        fn $method(self, $(_: $argument),*) -> Visited {
            Ok(())
        }
    )*};
}

/// Methods that start something with parts.
macro_rules! open {
    ($($compound:ident: $method:ident($($argument:ty),*)),* $(,)?) => {$(
        type $compound = Self;
        fn $method(self, $(_: $argument),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

/// Methods that are given one part.
macro_rules! descend {
    ($this:ty: $($method:ident($($argument:ty),*)),*) => {$(
        fn $method<T: Serialize + ?Sized>(self: $this, $(_: $argument,)* part: &T) -> Visited {
            part.serialize(&mut Visitor(self.0))
        }
    )*};
}

macro_rules! compound {
    ($($compound:ident: $($method:ident($($argument:ty),*)),*;)*) => {$(
        impl ser::$compound for &mut Visitor<'_> {
            type Ok = ();
            type Error = Error;
            descend!(&mut Self: $($method($($argument),*)),*);
            skip!(end());
        }
    )*};
}

impl Serializer for &mut Visitor<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_str(self, text: &str) -> Visited {
        self.0(text);
        Ok(())
    }

    skip! {
        serialize_bool(bool), serialize_char(char), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_f32(f32), serialize_f64(f64), serialize_none(), serialize_unit(),
        serialize_unit_struct(&str), serialize_unit_variant(&str, u32, &str),
    }

    descend! {
        Self: serialize_some(), serialize_newtype_struct(&str),
        serialize_newtype_variant(&str, u32, &str)
    }

    open! {
        SerializeSeq: serialize_seq(Option<usize>),
        SerializeMap: serialize_map(Option<usize>),
        SerializeTuple: serialize_tuple(usize),
        SerializeTupleStruct: serialize_tuple_struct(&str, usize),
        SerializeTupleVariant: serialize_tuple_variant(&str, u32, &str, usize),
        SerializeStruct: serialize_struct(&str, usize),
        SerializeStructVariant: serialize_struct_variant(&str, u32, &str, usize),
    }
}

compound! {
    SerializeSeq: serialize_element();
    SerializeMap: serialize_key(), serialize_value();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(&str);
    SerializeStructVariant: serialize_field(&str);
}
