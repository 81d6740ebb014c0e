(** The clauses of [memcpy] and its kin, for pointers to cells of known types. They are WP's reading of the contracts in
    [string.acsl] and [stdio.acsl], and a precondition has the label of the one that it stands for. *)

open Cil_types

(** The formals whose product is the count of bytes. *)
val factors : string -> string list

(** [cells] gives the memory behind each untyped formal. [result] is the type of the variable that takes the result, and
    [constant] the value of an argument that has one. With [of_strings], lengths of strings are carried over.
    Unless the caller is [guarded], nothing has shown that what is copied is initialised. *)
val clauses :
  string -> cells:(string -> Cells.t) -> result:typ -> constant:(string -> Z.t option) -> of_strings:bool ->
  guarded:bool -> string list
