(* Newer Frama-C kernels shadow these with modules whose functions differ. *)
module Array = Stdlib.Array
module Hashtbl = Stdlib.Hashtbl
module List = Stdlib.List
module Option = Stdlib.Option
module Result = Stdlib.Result
module String = Stdlib.String
