(** The value of ACSL in the states of an interpreted run. Whatever is not computed exactly is unknown. *)

open Cil_types

type truth = Yes | No | Unknown

type env = {
  run : C_run.t;
  frame : C_run.frame;
  here : Heap_state.t;
  label : logic_label -> Heap_state.t;
  bound : (logic_var * Datum.t) list;
  result : Datum.t option;
  granting : bool;  (** a precondition is being met: the given arrays grow to what it calls valid *)
  notes : (string Lazy.t * Datum.t) list ref option;  (** gathers the values that decide the truth *)
}

val truth : env -> predicate -> truth

(** Raises [Datum.Unsupported] when the value is unknown. *)
val value : env -> term -> Datum.t

(** The ranges of memory that a location of an [assigns] clause denotes. *)
val locations : env -> term -> (Datum.pointer * Z.t) list

(** The environment of a definition's body, for these labels and arguments. *)
val inside : env -> logic_info -> logic_label list -> term list -> env

(** Choices of the variables that may meet the hypotheses of a universal body. *)
val instances : env -> logic_var list -> predicate -> env Seq.t
