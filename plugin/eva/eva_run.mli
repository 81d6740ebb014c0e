(** One run of Eva, in a worker. *)

open Cil_types

type status = Valid | Invalid | Inconsistent | Unknown

type property = {
  owner : string;
  clause : Clause.fact;
  status : status;
  twin : string option;  (** for an alarm, what WP can prove to rule it out *)
}

type t = {
  reached : string list;
  alarms : property list;
  invalid : property list;  (** the user's properties that Eva refutes *)
  valid : string list;  (** markers of those that hold from a real entry point *)
  messages : Diagnostics.message list;
}

(** Analyses from the entry point. A
    [library] entry starts from unknown globals and two-cell buffers. *)
val compute : Plan.tuning -> entry:kernel_function -> library:bool -> unit

(** After [compute]. *)
val report : library:bool -> t

val relocate : (Place.t option -> Place.t option) -> t -> t
val entered : kernel_function -> bool

(** The calls that Eva followed in the function, those through pointers too. *)
val calls : kernel_function -> (stmt * kernel_function) list

(** The function's claims that some execution may reach, and that Eva does not show to hold; then the others. *)
val claims : kernel_function -> property list * property list

val relocate_property : (Place.t option -> Place.t option) -> property -> property

(** The statements where a 64-bit integer that a [double] may not hold becomes a [float]. Eva rounds it twice, so what
    it finds after them may be false. *)
val misrounded : kernel_function -> stmt list

(** Whether Eva says that the property is valid wherever an execution reaches it. *)
val holds : Property.t -> bool

(** The guards of {!Guards} that hold. The others are among the alarms. *)
val valid_guards : unit -> property list

(** The preconditions of the calls that Eva followed in the function. *)
val call_preconditions : kernel_function -> Property.t list
