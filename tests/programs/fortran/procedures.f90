! Module procedures, internal ones, and those that are pure or elemental.
! RUN: %fresh
! RUN: for flags in -O0 -O2 '-O3 -flto'; do %fortran %use_plugin $flags -g -fchecking %s \
! RUN:   && ./a.out | FileCheck %s && prof -g --format=json \
! RUN:   | expect-calls MAIN__=1 __shapes_MOD_area=100+2 __shapes_MOD_factorial=10 \
! RUN:     __shapes_MOD_doubled=50 report.0=1 || exit; done
! CHECK: 338350 3628800 2550 18

! profcc takes Fortran too, and the tree has its calls.
! RUN: env PROFCC=%fortran profcc -O0 %s && env PROFOPTS=tree,rate=0 ./a.out
! RUN: prof --graph --format=json | expect-edges __shapes_MOD_factorial/__shapes_MOD_factorial=9

module shapes
  implicit none
contains
  pure integer function area(side)
    integer, intent(in) :: side
    area = side * side
  end function

  recursive integer function factorial(n) result(product)
    integer, intent(in) :: n
    product = 1
    if (n > 1) product = n * factorial(n - 1)
  end function

  elemental integer function doubled(x)
    integer, intent(in) :: x
    doubled = 2 * x
  end function
end module

program procedures
  use shapes
  implicit none
  integer :: i, total, twice, numbers(50)

  total = 0
  do i = 1, 100
    total = total + area(i)
  end do
  numbers = [(i, i = 1, 50)]
  numbers = doubled(numbers)
  i = 3
  twice = area(i)
  twice = twice + area(i)
  call report(factorial(10))
contains
  subroutine report(product)
    integer, intent(in) :: product
    print *, total, product, sum(numbers), twice
  end subroutine
end program
