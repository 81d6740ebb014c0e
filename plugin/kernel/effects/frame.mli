(** What a contract says that a function reads and writes: its [assigns] and [\from] clauses (ACSL 2.3.2, 2.10). *)

open Cil_types

(** A location that may be written, with all that its new value depends on, if the contract says. *)
type entry = { location : term; sources : term list option; behavior : funbehavior }

(** The entries of one clause, in a contract or on a loop. *)
val locations : assigns -> term list

(** Those of every behavior, [\result] among them. *)
val entries : kernel_function -> entry list

(** The memory that the function may write. [None] if some call has no frame, and so may write anything. *)
val written : kernel_function -> term list option

(** The same for a statement's callee, in the caller's terms. A statement that is no call has an empty frame. *)
val at_call : stmt -> term list option
