(** The attributes, builtins and pragmas of the subset. docs/subset.md shows them, and a test compares the two. *)

(** The names of those in it that are not listed. *)
val unlisted_attributes : Cabs.attribute -> string list

val is_packed : Cabs.attribute -> bool

(** Whether the name belongs to the compiler, or jumps between functions, and is not listed. *)
val is_unlisted_builtin : string -> bool

(** Of the text after [#pragma]. *)
val is_listed_pragma : string -> bool

(** Whether the pragma is [pack]. *)
val is_packing : string -> bool
val without_underscores : string -> string
