(** What the contracts of libc need from one generation of Frama-C. *)

open Cil_types

val iter_behaviors : (Emitter.t -> funbehavior -> unit) -> kernel_function -> unit
val is_little_endian : unit -> bool

(** From the result, and the names and types of the parameters. *)
val function_type : typ -> (string * typ) list -> typ

(** A built-in of Eva's whose result depends on its arguments alone. *)
val register_builtin : string -> (Cvalue.V.t list -> Cvalue.V.t) -> unit

(** A warning of the kernel's. *)
val warn : location -> string -> unit
