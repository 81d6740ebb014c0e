(* The standard modules, which newer Frama-C kernels shadow with modules whose functions differ. *)
module Array = Stdlib.Array
module Hashtbl = Stdlib.Hashtbl
module List = Stdlib.List
module Option = Stdlib.Option
module Result = Stdlib.Result
module String = Stdlib.String
