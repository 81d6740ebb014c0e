(** What high-level properties need that differs between Frama-C releases. *)

open Cil_types

(** Whether some plug-in has registered this ACSL keyword. *)
val is_keyword : string -> bool

val register_global : string -> Acsl_extension.extension_typer -> printer:Acsl_extension.extension_printer -> unit

(** Declares a predicate or function for every file parsed from now on. *)
val register_logic_builtin : builtin_logic_info -> unit

val integer_type : ikind -> typ
val array_type : typ -> int -> typ
val function_type : typ -> typ list -> typ

(** Gives Eva a function whose results are never reused. It maps the state and
    the arguments to the result and the next state. *)
val register_eva_builtin : string -> (Cvalue.Model.t -> Cvalue.V.t list -> Cvalue.V.t option * Cvalue.Model.t) -> unit

(** A cell of a global array, in Eva's state. *)
val read_cell : Cvalue.Model.t -> varinfo -> int -> Cvalue.V.t

val write_cell : exact:bool -> Cvalue.Model.t -> varinfo -> int -> Cvalue.V.t -> Cvalue.Model.t

(** Runs the entry point of every plug-in, in the order of their loading. *)
val run_plugins : unit -> unit

val set_file_option : string -> string -> unit

(** Keeps the logic built-ins that other plug-ins have declared, which a load would clear. *)
val keep_logic_builtins : unit -> unit
