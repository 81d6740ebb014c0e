(** JSON, as the plug-in reads and writes it. *)

type t = Yojson.Basic.t

(** {2 Writing} *)

(** An object without its null members. *)
val obj : (string * t) list -> t

val string : string -> t
val int : int -> t
val bool : bool -> t
val list : ('a -> t) -> 'a list -> t
val option : ('a -> t) -> 'a option -> t

val strings : string list -> t
val text : string option -> t
val function_name : Cil_types.kernel_function -> t

(** The member [error], which is null for a success. *)
val error : (_, string) result -> string * t

(** [{file, line}], or null. *)
val place : Place.t option -> t

val loc : Cil_types.location -> t

(** {2 Reading}

    A value of another type, or a missing member, is refused. *)

type 'a decoder = t -> 'a

val as_string : string decoder
val as_int : int decoder
val as_bool : bool decoder
val as_list : 'a decoder -> 'a list decoder
val get : string -> 'a decoder -> 'a decoder

(** For a member that may be absent or null. *)
val find : string -> 'a decoder -> 'a option decoder

val get_string : string -> string decoder
val get_int : string -> int decoder
val get_bool : string -> bool decoder
val get_strings : string -> string list decoder
val find_string : string -> string option decoder
val find_int : string -> int option decoder
val to_string : t -> string
val of_string : string -> t

(** Refuses the request, given what should stand in the place of this value. *)
val mismatch : string -> t -> 'a
