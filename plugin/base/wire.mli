(** JSON, as the plug-in reads and writes it. *)

type t = Yojson.Basic.t

(** A fault in a request; its text goes to the caller. *)
exception Refused of string

val refuse : ('a, unit, string, 'b) format4 -> 'a

(** An object without its null members. *)
val obj : (string * t) list -> t

val string : string -> t
val int : int -> t
val bool : bool -> t
val list : ('a -> t) -> 'a list -> t
val option : ('a -> t) -> 'a option -> t

(** The object with these members added or replaced. *)
val extend : t -> (string * t) list -> t

(** [`Null] when the member is absent. *)
val member : string -> t -> t

val get_string : string -> t -> string
val get_int : string -> t -> int

(** False when absent. *)
val get_bool : string -> t -> bool

(** Empty when absent. *)
val get_list : string -> t -> t list

val get_strings : string -> t -> string list
val find_string : string -> t -> string option
val find_int : string -> t -> int option
val find : string -> t -> t option
val to_string : t -> string
val of_string : string -> t
