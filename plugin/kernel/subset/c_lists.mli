(** The attributes, builtins and pragmas of the subset. docs/subset.md shows them, and a test compares the two. *)

(** The names of those in it that are not listed. *)
val unlisted_attributes : Cabs.attribute -> string list

(** Frama-C gives [packed] or [aligned] among the specifiers to the type that they name, and a compiler to what they
    declare. *)
val misplaces_layout : Cabs.specifier -> bool

val member_misplaces_layout : Cabs.field_group -> bool

(** Whether the name belongs to the compiler, or jumps between functions, and is not listed. *)
val is_unlisted_builtin : string -> bool

(** Of the text after [#pragma]. *)
val is_listed_pragma : string -> bool

(** Whether the pragma is [pack]. *)
val is_packing : string -> bool
val without_underscores : string -> string

(** GCC ignores that attribute there. *)
val aligns_enumeration : Cabs.specifier -> bool

(** Frama-C makes an anonymous member of it, which C does only for a type with no tag (C17 6.7.2.1p13). *)
val declares_no_member : Cabs.field_group -> bool

(** Whether its effect ends with the block that it stands in. *)
val is_local_pragma : string -> bool
