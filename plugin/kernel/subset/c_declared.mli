(** The uses of a name that Frama-C misreads because of how it was declared. Scopes are ignored, which only refuses
    more. *)

open Cabs

type t

(** For one unit. *)
val create : unit -> t

val note_name : t -> is_variable_length:bool -> specifier -> name -> unit
val note_members : t -> field_group list -> unit

(** After a definition at file scope. *)
val forget_locals : t -> unit

(** [is_used]: something takes its value. *)
val in_expression : t -> is_used:bool -> expression -> string option

(** [is_lasting]: it declares a type, a member or an object with static storage. *)
val in_specifier : t -> is_lasting:bool -> specifier -> string option
