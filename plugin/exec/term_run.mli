(** The value of ACSL's terms in the states of a run, and the memory that they denote. Where a value is not known, the
    functions raise [Datum.Unsupported], or add to [known]. *)

open Cil_types

type env = {
  run : Run_state.t;
  frame : Run_state.frame;
  here : Store.t;
  is_earlier : bool;  (** [here] is the state of an [\at] *)
  label : logic_label -> Store.t;
  bound : (logic_var * Acsl_numbers.t) list;
  result : Datum.t option;
  granting : Number.t;  (** where a precondition is being met: the given arrays grow to what it calls valid *)
  known : Number.t ref;  (** the condition that the values so far mean something *)
  notes : (string Lazy.t * Acsl_numbers.t) list ref option;  (** gathers the values that decide the truth *)
  decide : env -> predicate -> Number.t;  (** for a predicate inside a term *)
  depth : int;  (** of definitions *)
}

(** A pointer, and a number of bytes. *)
type span = Datum.scalar * Number.t

val needs : env -> Number.t -> unit
val quiet : env -> env
val note : env -> string Lazy.t -> Acsl_numbers.t -> unit
val at : env -> logic_label -> env

(** The same, for the operand of an [\at]. *)
val under : env -> logic_label -> env

val c_type : logic_type -> typ
val value : env -> term -> Acsl_numbers.t

(** What a pointer, or a set of them, points to. *)
val spans : env -> term -> span list

(** What a location of an [assigns] clause denotes. A bit-field stands for the bytes that hold it. *)
val locations : env -> term -> span list

val names_no_bit_field : term -> bool
val is_valid : env -> writing:bool -> span -> Number.t

(** The condition that a string ends inside its block or member, and its length then. *)
val string_length : env -> Datum.scalar -> Number.t * Number.t

val defining : env -> logic_info -> env

(** The environment of a definition's body, for these labels and arguments. *)
val inside : env -> logic_info -> logic_label list -> term list -> env

val apply : env -> logic_info -> logic_label list -> term list -> Acsl_numbers.t
