package parallel

import (
	"fmt"
	"testing"
	"time"
)

func TestErrorsKeepTheirOrder(t *testing.T) {
	err := Each(6, func(i int) error {
		time.Sleep(headStart)
		if i%2 == 0 {
			return nil
		}
		return fmt.Errorf("%d", i)
	})
	if err == nil || err.Error() != "1\n3\n5" {
		t.Errorf("got %v", err)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if p := recover(); p != "late" {
			t.Errorf("recovered %v", p)
		}
	}()
	_ = Each(8, func(i int) error {
		if time.Sleep(headStart); i == 5 {
			panic("late")
		}
		return nil
	})
}
