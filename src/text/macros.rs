//! Macros that implement `ToMessage`, so that a type can be shown to users.

/// Declares enums whose variants are translated messages. The Fluent key of a variant is
/// `Enum.Variant`, and its fields are the arguments. A single unnamed field is `$value`.
macro_rules! messages {
    ($($(#[$attribute:meta])* $visibility:vis enum $name:ident {$(
        $(#[$variant_attribute:meta])*
        $variant:ident $(($lone:ty))? $({ $($field:ident: $kind:ty),* })?,
    )*})*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq)]
        $(#[$attribute])*
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant $(($lone))? $({ $($field: $kind),* })?,)*
        }

        impl $crate::text::ToMessage for $name {
            fn to_message(&self) -> $crate::text::Message {
                match self {$(
                    Self::$variant $(($crate::text::bind!($lone, value)))? $({ $($field),* })? => {
                        let key = concat!(stringify!($name), ".", stringify!($variant));
                        $crate::text::Message::phrase(key, &[
                            $(("value", value as &$lone))?
                            $($((stringify!($field), $field)),*)?
                        ])
                    }
                )*}
            }
        }

        impl From<$name> for $crate::text::Message {
            fn from(value: $name) -> Self {
                $crate::text::ToMessage::to_message(&value)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::text::ToMessage::to_message(self).fmt(f)
            }
        }

        #[cfg(test)]
        inventory::submit!($crate::text::tests::Declared(stringify!($name), &[$((
            stringify!($variant),
            &[$($crate::text::bind!($lone, "value"))? $($(stringify!($field)),*)?],
        )),*]));
    )*};
}

/// Expands to its second argument and discards the type. `messages!` needs this because a macro
/// repetition must mention the metavariable that it repeats over.
macro_rules! bind {
    ($kind:ty, $kept:tt) => {
        $kept
    };
}

/// Implements `ToMessage` through `Display`, for types that need no translation, such as codes and
/// numbers.
macro_rules! same_in_every_language {
    ($($kind:ty),*) => {$(
        impl $crate::text::ToMessage for $kind {
            fn to_message(&self) -> $crate::text::Message {
                $crate::text::Message::verbatim(self)
            }
        }
    )*};
}

pub(crate) use {bind, messages, same_in_every_language};
