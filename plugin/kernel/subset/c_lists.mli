(** The attributes, builtins and pragmas of the subset. docs/subset.md shows them, and a test compares the two. *)

(** The names of those in it that are not listed. *)
val unlisted_attributes : Cabs.attribute -> string list

(** Whether the name belongs to the compiler, or jumps between functions, and is not listed. *)
val is_unlisted_builtin : string -> bool

val is_listed_pragma : Cabs.expression -> bool
