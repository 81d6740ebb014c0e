(** The statements during which a pointer to the bytes of an object is in use, if nothing else reaches the object
    meanwhile and the pointer is gone afterwards. *)

open Cil_types

type t = {
  block : block;  (** holds them all *)
  first : stmt;
  last : stmt; held : stmt list;  (** both are the block's own *)
  is_written : bool;
}

(** [cast] is the pointer, evaluated by the statement. [address] is its typed operand, and leads to a [whole]. *)
val find : kernel_function -> stmt -> cast:exp -> address:exp -> whole:typ -> t option

(** Whether two views, each with its address and type, may be of one object at one time, while one is written
    or a formula compares addresses. *)
val conflict : t * exp * typ -> t * exp * typ -> bool
