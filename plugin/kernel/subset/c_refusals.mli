(** What lies outside the subset, filed under the names whose users it concerns. Uses are followed in the untyped
    text, as a type or a constant may be folded away. *)

type refusal = { loc : Cil_types.location; text : string; construct : C_wording.construct }

type key =
  | Name of string  (** the declarations of a variable, function or enumerator *)
  | Typedef of string
  | Tag of string
  | Body of string  (** of the function of this name *)
  | Whole_program

(** One piece of text: what it declares, what it mentions, and what is refused in it. *)
val file : declares:key list -> mentions:key list -> refusal list -> unit

(** Refuses the declarations of a name. *)
val of_name : Cil_types.location -> string -> C_wording.construct -> unit

(** Those filed under the keys themselves. *)
val under : key list -> refusal list

(** Those in all that the keys mention, at any depth, and under the keys that are not bodies. *)
val behind : key list -> refusal list

val finding : ?owner:Cil_types.kernel_function -> refusal -> Finding.t

(** A finding whose justification lapses with any edit of the function. *)
val of_function : Cil_types.kernel_function -> Cil_types.location -> string -> C_wording.construct -> Finding.t
