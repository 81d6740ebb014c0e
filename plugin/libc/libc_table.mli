(** Reads the descriptions of libc, in this folder's [.acsl] files. A call of any other function is an assumed callee.

    A description is one or more prototypes, each on a line, and then their ACSL clauses. A clause is indented by two
    spaces, and its further lines by more. [Libc_text] lists the macros that it may use. Two labels have a meaning:
    [c_locale] marks what holds only in the "C" locale, and [until_next_call] a result that a later call may replace.
    If no clause assigns [\result], it depends indirectly on each argument, and on all that a pointer leads to. *)

open Cil_types

type contract = {
  parameters : string list;  (** our names for them, in order *)
  clauses : string list;  (** with no semicolon *)
}

type kind =
  | Fixed
  | Formatted  (** completed for each call from its format: see [Formats] *)
  | Allocator  (** completed for each call from the type of its block: see [Allocator_contracts] *)

val named : string -> (kind * contract) option
val has : string -> bool

(** These go by the name in the source, which the copies made for variadic calls share. *)
val find : kernel_function -> kind option

val contract : kernel_function -> contract option

(** The clauses that hold whatever the type of the memory: those with no cast to [char *]. *)
val typeless_clauses : kernel_function -> string list

(** Whether one of the function's clauses passes the test. *)
val says : (string -> bool) -> kernel_function -> bool

(** {2 Tests of a clause} *)

val sets_errno : string -> bool
val needs_c_locale : string -> bool
val lasts_until_next_call : string -> bool
